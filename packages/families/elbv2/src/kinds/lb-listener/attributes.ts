/** A listener's attributes, each of which only some protocols have. */
import type { FieldDefinition, FieldDefinitions } from "@hawser/binding";
import type { LBListenerTypes } from "../../../generated/lb-listener.types.ts";
import { attributeCalls, entry } from "../../attributes.ts";
import { onlyOver } from "./protocol.ts";

type Field = FieldDefinition<LBListenerTypes>;

const attribute = (key: string, ...protocols: string[]): Field => ({
  // AWS refuses the read for a TLS listener.
  ...attributeCalls<LBListenerTypes>("Listener", undefined, { when: ({ resource }) => resource.Protocol !== "TLS" }),
  ...entry(key),
  frozen: onlyOver(...protocols),
});

const requestHeader = (name: string): Field => attribute(`routing.http.request.x_amzn_${name}.header_name`, "HTTPS");

const responseHeader = (name: string): Field =>
  attribute(`routing.http.response.${name}.header_value`, "HTTP", "HTTPS");

export const attributeFields: FieldDefinitions<LBListenerTypes> = {
  routingHttpRequestXAmznMtlsClientcertHeaderName: requestHeader("mtls_clientcert"),
  routingHttpRequestXAmznMtlsClientcertIssuerHeaderName: requestHeader("mtls_clientcert_issuer"),
  routingHttpRequestXAmznMtlsClientcertLeafHeaderName: requestHeader("mtls_clientcert_leaf"),
  routingHttpRequestXAmznMtlsClientcertSerialNumberHeaderName: requestHeader("mtls_clientcert_serial_number"),
  routingHttpRequestXAmznMtlsClientcertSubjectHeaderName: requestHeader("mtls_clientcert_subject"),
  routingHttpRequestXAmznMtlsClientcertValidityHeaderName: requestHeader("mtls_clientcert_validity"),
  routingHttpRequestXAmznTlsCipherSuiteHeaderName: requestHeader("tls_cipher_suite"),
  routingHttpRequestXAmznTlsVersionHeaderName: requestHeader("tls_version"),
  routingHttpResponseAccessControlAllowCredentialsHeaderValue: responseHeader("access_control_allow_credentials"),
  routingHttpResponseAccessControlAllowHeadersHeaderValue: responseHeader("access_control_allow_headers"),
  routingHttpResponseAccessControlAllowMethodsHeaderValue: responseHeader("access_control_allow_methods"),
  routingHttpResponseAccessControlAllowOriginHeaderValue: responseHeader("access_control_allow_origin"),
  routingHttpResponseAccessControlExposeHeadersHeaderValue: responseHeader("access_control_expose_headers"),
  routingHttpResponseAccessControlMaxAgeHeaderValue: responseHeader("access_control_max_age"),
  routingHttpResponseContentSecurityPolicyHeaderValue: responseHeader("content_security_policy"),
  routingHttpResponseServerEnabled: attribute("routing.http.response.server.enabled", "HTTP", "HTTPS"),
  routingHttpResponseStrictTransportSecurityHeaderValue: responseHeader("strict_transport_security"),
  routingHttpResponseXContentTypeOptionsHeaderValue: responseHeader("x_content_type_options"),
  routingHttpResponseXFrameOptionsHeaderValue: responseHeader("x_frame_options"),
  tcpIdleTimeoutSeconds: { ...attribute("tcp.idle_timeout.seconds", "TCP", "GENEVE"), zero: "unset" },
};
