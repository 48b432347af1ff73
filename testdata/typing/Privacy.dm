module Privacy
open Vault

let through_the_door () : VAULT unit (ensures fun s0 (_, s1) -> s1 > s0) = deposit 1

// expect: name "private"
let value = secret

// expect: name "private"
let qualified = Vault.secret

// expect: name "private"
let constructor = Key 1

// expect: name "private"
let field = standard.digits

// expect: name "private"
let action () : VAULT unit = VAULT?.put 0

// expect: name "private"
let reflected () : VAULT unit = VAULT?.reflect (fun _ -> (), 0)

new_effect COPY = VAULT

// expect: name "private"
let by_a_copy () : COPY unit = COPY?.put 0

new_effect OPEN = St.STATE nat
let same (a:Type) (m:St.st nat a) : St.st nat a = m

// expect: effect "private"
sub_effect OPEN ~> VAULT { lift = same }

// expect: name "unknown effect `COUNTER`"
let open_is_not_transitive () : COUNTER int = 1

module Privacy = Vault

// expect: name "private"
let under_our_own_name = Privacy.secret
