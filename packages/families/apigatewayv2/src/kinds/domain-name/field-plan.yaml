domainNameConfiguration.endpointType: {onlyValue: REGIONAL}
mutualTlsAuthentication.truststoreUri: {values: ["s3://trust/one.pem", "s3://trust/two.pem"]}
