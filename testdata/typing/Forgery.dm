module Forgery

let public = { Mint.worth = 1 }

// A public field does not lead to the private record whose field it shadows.
// expect: name "no field `serial`"
let built () : int = let c = { Mint.worth = 1; serial = 2 } in Mint.serial_of c

// expect: name "no field `serial`"
let opened c = match c with | { Mint.worth = w; serial = s } -> s

// expect: name "private"
let by_a_val (n:Mint.amount) : int = n
