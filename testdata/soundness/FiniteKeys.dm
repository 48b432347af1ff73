// A type variable may stand for a type with few values, where stores can fill a whole map.
module FiniteKeys

let unit_key () : Lemma (Map.upd (Map.const 0) () 1 == Map.const 1) = ()
let int_key (x:int) : Lemma (Map.upd (Map.const 0) x 1 =!= Map.const 1) = ()
let any_key (#k:eqtype) (x:k) : Lemma (Map.upd (Map.const 0) x 0 == Map.const 0) = ()

// expect: postcondition
let one (#k:eqtype) (x:k) : Lemma (Map.upd (Map.const 0) x 1 =!= Map.const 1) = ()

// expect: postcondition
let within_data (#k:eqtype) (x:option k)
  : Lemma (Map.upd (Map.upd (Map.const 0) None 1) x 1 =!= Map.const 1) = ()

// expect: postcondition
let any_values (#k:eqtype) (x:k) (a:int)
  : Lemma (Map.upd (Map.const a) x (a + 1) =!= Map.const (a + 1)) = ()
