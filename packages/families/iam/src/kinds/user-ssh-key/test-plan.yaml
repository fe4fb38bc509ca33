edit:
  status: Inactive
fields:
  username:
    refs: [ann, other]
    needs:
      - {apiVersion: iam.aws.upbound.io/v1beta1, kind: User, metadata: {name: other}, spec: {forProvider: {}}}
  publicKey:
    values:
      - ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQCPxQeutP7ZeDNq9dnPqAQi7RDWFMVW6mCFOSXaDKwfRojOR9CPYZ1nbN67x/nVVh/Usjx0AEaPOfUjw+S3v+sCYmKRGAaBHV6vLB4vrQhXguD5ifsZIWIgd1Rc4/mb3g962j/H6YCDoAeBeotfr4lkliZ+tG4CIVqqclaZGEjKW0Zpp8VO/CenGJJUFDZw41MdbyJdhoQTGDwe/9mFTa0Ii8OVA/R4tYtvRaopTpeWQxSKPWjYrKI1AmztIODDqSv0nLRT3HlujYb1rtqwQvUKmUj3W+gp4uQjDmM56N7Mgx8CJqPFWMjYJoDPgAd3bFNxz8LKubVioZYSWezb3CYz ann@example.com
      - ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQDQIDkuEBLmx6cFfbQBXkTD8GcaeZffHhh/ZmvaVN7JmdIN7MKQ16pD2k3eCf1OuQL0vxUzQP3/sdYtnUtMVg8yKifEgNEDA+J7SN5YebSQ9IrYLn+1z6X+ILvCjx4PRnKjZq77IyDEH1YY/S46BtP5YUBoa78qxtXHHA90sA72HUsO9kZvZgq6eyj6gbLg6lZwaDJjo1T5Nx3942SmfyXQ54y2ZJjSc9+ztgLfPYXjK94QBQOMpVwxT1ZI88GKqzZAY6SrQXDIW49PlNfDo0m5YfKsPIYG2mkEeYk7bJSohWjyFkX2txUuHskgDUESxyaZBopb2yJ753wtvxrqMVwz ann@example.com
  encoding:
    values: [SSH, PEM]
    shownElsewhere: It goes with a read, and shows in the status. test/behaviour/users.slow.ts reads a key in both forms.
