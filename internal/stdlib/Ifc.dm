// Information-flow control with two levels: `IFC int t`. Reading a secret raises the level of the
// running code to `High`, and a public variable may be written only at `Low`. So a leak, through data or
// through control, is a failed precondition. A contract reads
// `(requires fun m0 -> ...) (ensures fun m0 (result, m1) -> ...)`. The result is secret if `m1.level` is `High`.
module Ifc

// Public, or secret.
type label = | Low | High

// The level of the running code, and the public and the secret variables by name.
type memory (v:Type) = { level : label; low : Map.t string v; high : Map.t string v }

// Whether information may go from one level to another.
let flows (source target:label) : bool = source = Low || target = High

// What a variable holds.
let sel (#v:Type) (m:memory v) (l:label) (name:string) : v =
  Map.sel (if l = Low then m.low else m.high) name

// Two memories look the same to the public.
let low_equal (#v:Type) (m1 m2:memory v) : prop = m1.low == m2.low

// A computation takes the memory, and gives a result and the next memory.
type ifc (v a:Type) = memory v -> M (a * memory v)

private let ifc_return (v a:Type) (x:a) : ifc v a = fun m -> x, m
private let ifc_bind (v a b:Type) (first:ifc v a) (f:a -> ifc v b) : ifc v b =
  fun m -> let x, m' = first m in f x m'
private let ifc_get (v:Type) (_:unit) : ifc v (memory v) = fun m -> m, m
private let ifc_put (v:Type) (m:memory v) : ifc v unit = fun _ -> (), m
private let ifc_isolate (v:Type) (body:unit -> ifc v unit) : ifc v unit =
  fun m0 -> let _, m1 = body () m0 in (), { m1 with level = m0.level }

// Its actions and `reflect` are private, so the functions below are the only way to the memory.
private new_effect {
  IFC (v:Type) : a:Type -> Effect
  with repr = ifc v
     ; return = ifc_return v
     ; bind = ifc_bind v
     ; get = ifc_get v
     ; put = ifc_put v
     ; isolate = ifc_isolate v
}

// Reads a variable, and raises the level if it is secret.
let read (#v:Type) (l:label) (name:string) : IFC v v =
  let m = IFC?.get () in
  if l = High then IFC?.put { m with level = High };
  sel m l name

// Writes a variable, if the level flows to it.
let write (#v:Type) (l:label) (name:string) (x:v) : IFC v unit (requires fun m -> flows m.level l) =
  let m = IFC?.get () in
  IFC?.put
    (if l = Low then { m with low = Map.upd m.low name x }
     else { m with high = Map.upd m.high name x })

// `isolate (fun () -> ...)` runs the body, and then goes back to the level before it. That is safe,
// as the body gives no result.
let isolate = IFC?.isolate

// As `State.for_range`.
let rec for_range (#v:Type) (inv:int -> memory v -> prop) (lo:int) (hi:int{lo <= hi})
  (body:(i:int{lo <= i /\ i < hi} -> IFC v unit
    (requires fun m -> inv i m)
    (ensures fun _ (_, m) -> inv (i + 1) m)))
  : IFC v unit
  (requires fun m -> inv lo m)
  (ensures fun _ (_, m) -> inv hi m)
  (decreases hi - lo) =
  if lo < hi then begin body lo; for_range inv (lo + 1) hi body end

// As `State.for_each`.
let rec for_each (#v #a:Type) (inv:list a -> memory v -> prop) (l:list a)
  (body:(x:a -> rest:list a -> IFC v unit
    (requires fun m -> inv (x :: rest) m)
    (ensures fun _ (_, m) -> inv rest m)))
  : IFC v unit
  (requires fun m -> inv l m)
  (ensures fun _ (_, m) -> inv [] m) =
  match l with | [] -> () | x :: rest -> body x rest; for_each inv rest body

// As `State.while`, but `test` sees just one variable, which is read before each round. For a secret one,
// the level must be `High` already.
let rec while (#v:Type) (inv:memory v -> prop) (measure:memory v -> int) (l:label) (name:string)
  (test:v -> bool)
  (body:(unit -> IFC v unit
    (requires fun m -> inv m /\ test (sel m l name))
    (ensures fun m0 (_, m1) ->
      inv m1 /\ 0 <= measure m0 /\ measure m1 < measure m0 /\ flows l m1.level)))
  : IFC v unit
  (requires fun m -> inv m /\ flows l m.level)
  (ensures fun _ (_, m) -> inv m /\ not (test (sel m l name)))
  (decreases fun m -> measure m) =
  if test (read l name) then begin body (); while inv measure l name test body end
