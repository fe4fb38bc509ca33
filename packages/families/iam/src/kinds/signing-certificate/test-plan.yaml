edit:
  status: Inactive
fields:
  userName:
    values: [ann, other]
    needs:
      - {apiVersion: iam.aws.upbound.io/v1beta1, kind: User, metadata: {name: other, annotations: {crossplane.io/external-name: other}}, spec: {forProvider: {}}}
  certificateBody:
    values:
      - |
        -----BEGIN CERTIFICATE-----
        MIIDEzCCAfugAwIBAgIUSjEH3J0MwxAWGT0owyJujMsDK14wDQYJKoZIhvcNAQEL
        BQAwGDEWMBQGA1UEAwwNYS5leGFtcGxlLmNvbTAgFw0yNjEyMjkyMDI2NTZaGA8y
        MTI2MTIwNTIwMjY1NlowGDEWMBQGA1UEAwwNYS5leGFtcGxlLmNvbTCCASIwDQYJ
        KoZIhvcNAQEBBQADggEPADCCAQoCggEBAN9lsINAOu4bpgOkdkN/g9PcmYLN8USN
        x2FP7VqTydaXhmvQNV1S3fKWO0SFg4UJYrsvRIzm09KraMZG9mP3uZk0y2JXlPcS
        udxfPm3SdViFMHv6rxNuYj390KWEvUXcvjGCMZeG+ABy9QxRdAC2FEJz1jfd7O0x
        +nXsnBHuuUc6P0FiQjqkuF+01G+6Ouel64m6x44ZV9aG8x/T4T8jwp61QrQ4egax
        pOLsjVZU1xytnsX5Yw+I+8+zJvQ9f40e2tEE5onSx91b0mYclMxbfd4DRKsSAeuC
        VrYzN7KvHvpo0FziJ9C9Y2hui3PoAXHSgUy0GsQn1c1slpYRfnnJORkCAwEAAaNT
        MFEwHQYDVR0OBBYEFE6rKVKQ4Bd12grAI1WwyPoD4E++MB8GA1UdIwQYMBaAFE6r
        KVKQ4Bd12grAI1WwyPoD4E++MA8GA1UdEwEB/wQFMAMBAf8wDQYJKoZIhvcNAQEL
        BQADggEBAEsPGk8AUQtzgpT5CBKO4EqbMczxhtaSka5zV42nhpc6WJY9YmXMnfEW
        bW99SKXW/GqmqfWdpbG8m1b2I8EK6pILofLxlXMhx7Xbb2Az8Tf7QYqxDXAka044
        qLfPDvEmvsa2QaH2cZK6j0lpOMkkD0tk1HSFOvprj79Uqg9PVhewuI/Y5uQ7+7fu
        gNL8itCW0wdViRmc7iYH8iMd3iRJy3m2jq1+LA+00eYqdc2f4OcV1w5cxNc6qFfI
        Lt9cXyIDOzuRp1zQBXyohuv345gM0aExURuXNxl9KMFaXxO1ugdYBqtj9Un4MrvR
        g3t9QHYabp8zvEkla4xGD1waIdiEC+o=
        -----END CERTIFICATE-----
      - |
        -----BEGIN CERTIFICATE-----
        MIIDEzCCAfugAwIBAgIUZmOT03ZqgL/2caS33I88SzmM+D4wDQYJKoZIhvcNAQEL
        BQAwGDEWMBQGA1UEAwwNYi5leGFtcGxlLmNvbTAgFw0yNjEyMjkyMDI2NTdaGA8y
        MTI2MTIwNTIwMjY1N1owGDEWMBQGA1UEAwwNYi5leGFtcGxlLmNvbTCCASIwDQYJ
        KoZIhvcNAQEBBQADggEPADCCAQoCggEBAMWm0Dzt2Lz2Z7+mCpafm91WNeShGT69
        ZrgDoiZhgyBgIcf50XHfKSKM22Eac7LHcKa6vGarOkfsS4+GD7zimhMvTuP1Osda
        b/cxUOuXk+9RGtq8GhS9tBys1ldGEGsGEWAMVtbecJhjqET/OFz+JpTTeTHbO2Tp
        6vf61RX8OpVZn7ZfC0nmphivny5F6JtNUmfbSFRF7T6hoWVJj/mov4wVUC98s2aK
        K++7BSk0BDnEvoCIK4mAxfUE3fCCpEQRjcuZdeLPe3YIjCrjC+Ro9WW+3/06xKGK
        c7v3s1bjDyQ53+FL475Qib+WOtuJ3FmJbH/UfQH644QgPC6xJcrPf18CAwEAAaNT
        MFEwHQYDVR0OBBYEFCA/qBqAvXXeiEDg7YyjXFEBag1eMB8GA1UdIwQYMBaAFCA/
        qBqAvXXeiEDg7YyjXFEBag1eMA8GA1UdEwEB/wQFMAMBAf8wDQYJKoZIhvcNAQEL
        BQADggEBAD2TMDC4nn9Vc/aWW3OroftI8JYbSECPW3/bBgtzpGtULhvy8EGnF2sk
        geMCU2bEUP+DhyOchMoW9OHIZeHgtSs6awg1b1jKR2eW7S7IYIuv1PVkW0XLpIj6
        KWwQudfjF2we3vWDRg1NelnOeCME6E1p0cVd9Pw6IxDJe2e7ZcWSnkW1KTmWmhGz
        E51GEr6es2SoejIjs4AxhD5ZsOa+nsLkvyDcKwVxu+CcKWvdTNmLonLyq7E8d6h3
        XbTPP5NgqKRTNlMeiHJMC4Iv4I5t+y8Ua8191qQvgH0T2GZhu6PcGOEffGK9Nlu7
        tDT/Ea/2ZIwwwwUPw4+wqERDkFLoahc=
        -----END CERTIFICATE-----
