edit:
  tags: {team: security}
fields:
  samlMetadataDocument:
    values:
      - |
        <?xml version="1.0" encoding="UTF-8"?>
        <md:EntityDescriptor xmlns:md="urn:oasis:names:tc:SAML:2.0:metadata" entityID="https://one.example.com/saml">
          <md:IDPSSODescriptor protocolSupportEnumeration="urn:oasis:names:tc:SAML:2.0:protocol">
            <md:KeyDescriptor use="signing">
              <ds:KeyInfo xmlns:ds="http://www.w3.org/2000/09/xmldsig#">
                <ds:X509Data><ds:X509Certificate>
                  UmVwbGFjZSB0aGlzIHdpdGggeW91ciBwcm92aWRlcidzIGNlcnRpZmljYXRlLiAg
                  UmVwbGFjZSB0aGlzIHdpdGggeW91ciBwcm92aWRlcidzIGNlcnRpZmljYXRlLiAg
                  UmVwbGFjZSB0aGlzIHdpdGggeW91ciBwcm92aWRlcidzIGNlcnRpZmljYXRlLiAg
                  UmVwbGFjZSB0aGlzIHdpdGggeW91ciBwcm92aWRlcidzIGNlcnRpZmljYXRlLiAg
                </ds:X509Certificate></ds:X509Data>
              </ds:KeyInfo>
            </md:KeyDescriptor>
            <md:NameIDFormat>urn:oasis:names:tc:SAML:2.0:nameid-format:persistent</md:NameIDFormat>
            <md:SingleSignOnService Binding="urn:oasis:names:tc:SAML:2.0:bindings:HTTP-POST" Location="https://one.example.com/sso"/>
          </md:IDPSSODescriptor>
        </md:EntityDescriptor>
      - |
        <?xml version="1.0" encoding="UTF-8"?>
        <md:EntityDescriptor xmlns:md="urn:oasis:names:tc:SAML:2.0:metadata" entityID="https://two.example.com/saml">
          <md:IDPSSODescriptor protocolSupportEnumeration="urn:oasis:names:tc:SAML:2.0:protocol">
            <md:KeyDescriptor use="signing">
              <ds:KeyInfo xmlns:ds="http://www.w3.org/2000/09/xmldsig#">
                <ds:X509Data><ds:X509Certificate>
                  UmVwbGFjZSB0aGlzIHdpdGggeW91ciBwcm92aWRlcidzIGNlcnRpZmljYXRlLiAg
                  UmVwbGFjZSB0aGlzIHdpdGggeW91ciBwcm92aWRlcidzIGNlcnRpZmljYXRlLiAg
                  UmVwbGFjZSB0aGlzIHdpdGggeW91ciBwcm92aWRlcidzIGNlcnRpZmljYXRlLiAg
                  UmVwbGFjZSB0aGlzIHdpdGggeW91ciBwcm92aWRlcidzIGNlcnRpZmljYXRlLiAg
                </ds:X509Certificate></ds:X509Data>
              </ds:KeyInfo>
            </md:KeyDescriptor>
            <md:NameIDFormat>urn:oasis:names:tc:SAML:2.0:nameid-format:persistent</md:NameIDFormat>
            <md:SingleSignOnService Binding="urn:oasis:names:tc:SAML:2.0:bindings:HTTP-POST" Location="https://two.example.com/sso"/>
          </md:IDPSSODescriptor>
        </md:EntityDescriptor>
