# A change to one module can break a proof in another, so this checks whole folders.
# Name them, and any flags, in `args`.
- id: dm4f-check
  name: dm4f check
  description: Proves the .dm files. Needs z3 on PATH.
  language: golang
  entry: dm4f check
  args: [.]
  files: \.dm$
  pass_filenames: false

- id: dm4f-fmt
  name: dm4f fmt
  description: Formats the changed .dm files.
  language: golang
  entry: dm4f fmt
  files: \.dm$
