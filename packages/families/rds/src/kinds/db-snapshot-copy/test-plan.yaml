edit:
  sharedAccounts: ["321098765432"]
  tags: {keep: ten-years}
