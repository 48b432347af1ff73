// An effect's argument that is inferred takes the refinements of the one that it must agree with.
module InferredEffectArguments
open St

let incr () : STATE nat unit = STATE?.put (STATE?.get () + 1)
let run (#h #a:Type) (f:unit -> STATE h a) (s:h) : a * h = reify (f ()) s
let push (#a:Type) (x:a) : STATE (list a) unit = STATE?.put (x :: STATE?.get ())
let clear () : STATE (list nat) unit = STATE?.put []
type task (h:Type) = { init : h; step : unit -> STATE h unit }

// run: by_a_result gives 1
let by_a_result : int = snd (run incr 0)
let by_an_argument = run (fun () -> incr ()) 0
let by_a_later_step () = STATE?.put 0; incr ()
let within_a_list () = push 1; clear ()
let by_a_field = { init = 0; step = incr }
let updated = { by_a_field with init = 3 }
let by_a_use () : STATE nat int =
  let bump () = STATE?.put (STATE?.get () + 1) in
  let rec repeat (n:nat) = if n > 0 then (bump (); repeat (n - 1)) in
  repeat 3;
  100 / (STATE?.get () + 1)

// Values are held to it.
// expect: refinement
let stores () = STATE?.put (-1); incr ()

// expect: refinement
let pushes () = push (-1); clear ()

// expect: refinement
let starts : int = snd (run incr (-1))

// expect: refinement
let reified =
  reify (let n = STATE?.get () + 1 in
         incr ();
         1 / n) (-1)

// expect: refinement
let in_a_local_function () : STATE nat unit = let drop () = STATE?.put (-1) in drop ()

// expect: refinement
let in_a_field () = let t = { init = -1; step = incr } in run t.step t.init

// It is still one type.
// expect: type
let high () : STATE pos int = 100 / STATE?.get ()
let both () =
  STATE?.put 1;
  incr ();
  high ()

// So is what it holds.
// expect: type
let stores_a_task () : STATE (task nat) unit = STATE?.put by_a_field
let loose : task int = { init = 0; step = fun () -> STATE?.put (-1) }
let mixed () = STATE?.put loose; stores_a_task ()

// And an earlier declaration keeps the type that it was given.
// expect: type
let settled () = STATE?.put (-1)
let later () = settled (); incr ()
