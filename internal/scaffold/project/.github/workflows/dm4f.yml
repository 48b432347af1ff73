# Set the repository variable DM4F_REPOSITORY to the owner/name of a GitHub repository that holds
# dm4f's source, and DM4F_REF to the tag or commit that you want.
name: dm4f

on: [push, pull_request]

permissions:
  contents: read

jobs:
  prove:
    runs-on: ubuntu-latest
    steps:
      - if: vars.DM4F_REPOSITORY == ''
        run: |
          echo "::error::Set the repository variable DM4F_REPOSITORY: see .github/workflows/dm4f.yml."
          exit 1
      - uses: actions/checkout@v5
      # The folder is hidden, so that dm4f's own .dm files are not checked with yours.
      - uses: actions/checkout@v5
        with:
          repository: ${{ vars.DM4F_REPOSITORY }}
          ref: ${{ vars.DM4F_REF }}
          path: .dm4f
      - uses: ./.dm4f
      - run: dm4f fmt --check .
