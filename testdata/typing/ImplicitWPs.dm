// An implicit WP is inferred through abbreviations and partial applications.
module ImplicitWPs
open St

type thunk (a:Type) (w:COUNTER?.wp a) = unit -> COUNTER a w
let r1 (#a:Type) (#wp:COUNTER?.wp a) (f:thunk a wp) : COUNTER a wp = f ()
let u1 () : COUNTER int (ensures fun s (r, _) -> r = s) = r1 (fun () -> COUNTER?.get ())
type step (w:int -> COUNTER?.wp unit) = x:int -> COUNTER unit (w x)
let r2 (#w:int -> COUNTER?.wp unit) (f:step w) : COUNTER unit (w 1) = f 1
let u2 () : COUNTER unit (ensures fun _ (_, s) -> s = 2) = r2 (fun x -> COUNTER?.put (x + 1))
let r3 (n:int) (#w:COUNTER?.wp unit) (f:unit -> COUNTER unit w) : COUNTER unit w = f ()
let u3 () : COUNTER unit = let v = r3 1 in v (fun () -> ())

// expect: postcondition confirmed
let wrong () : COUNTER unit (ensures fun _ (_, s) -> s = 1) = r2 (fun x -> COUNTER?.put (x + 1))

// The function must be called on the WP's own parameters.
// expect: type "cannot be inferred"
type skewed (w:int -> COUNTER?.wp unit) = x:int -> COUNTER unit (w 0)
let r4 (#w:int -> COUNTER?.wp unit) (f:skewed w) : COUNTER unit (w 0) = f 1
let u4 () : COUNTER unit = r4 (fun x -> COUNTER?.put x)

// A function may be called that has local recursion in an inferred WP.
let hoare (#wp:COUNTER?.wp unit) (q:int -> prop) (f:unit -> COUNTER unit wp) : COUNTER unit
  (requires fun s -> wp s (fun (_, t) -> q t))
  (ensures fun _ (_, t) -> q t) =
  f ()
let reset () : COUNTER unit =
  hoare (fun t -> t >= 0) (fun () ->
    let rec go (k:nat) : nat = if k = 0 then 0 else go (k - 1) in
    COUNTER?.put (go 3))
let caller () : COUNTER unit = reset ()
