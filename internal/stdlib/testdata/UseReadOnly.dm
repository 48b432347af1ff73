// run: reify (decr ()) 3 gives ((), 2)
open Reader
open State
open ReadOnly

let is_empty () : READER int bool (ensures fun n r -> r = (n <= 0)) = ask () <= 0

let decr () : STATE int unit (ensures fun n0 (_, n1) -> n0 >= 0 ==> n1 >= 0) =
  if not (is_empty ()) then put (get () - 1)

let further_up () : Transaction.TXN int string bool (ensures fun n r -> r = Inr (n <= 0, n)) =
  is_empty ()

// expect: effect
let cannot_write () : READER int unit = put 0
