// What `private` hides. Privacy.dm looks at this from outside.
module Vault
open St

private let secret = 7
private type key = | Key of int
private type combination = { digits : int }
private new_effect VAULT = STATE nat

let deposit (n:nat) : VAULT unit (ensures fun s0 (_, s1) -> s1 = s0 + n) =
  VAULT?.put (VAULT?.get () + n)
let standard : combination = { digits = secret }
