// run: fst (reify (read High "pin") sevens) gives 7
open Ifc

let sevens : memory int = { level = Low; low = Map.const 0; high = Map.const 7 }

let audit () : IFC int unit (requires fun m -> m.level = Low) =
  isolate (fun () ->
    if read High "pin" = read Low "guess" then write High "hits" (read High "hits" + 1));
  write Low "tries" (read Low "tries" + 1)

let audit_hides (m1 m2:memory int) : Lemma
  (requires m1.level = Low /\ m2.level = Low /\ low_equal m1 m2)
  (ensures low_equal (snd (reify (audit ()) m1)) (snd (reify (audit ()) m2))) = ()

let count (n:nat) : IFC int unit
  (requires fun m -> m.level = Low)
  (ensures fun _ (_, m) -> sel m Low "n" = n) =
  write Low "n" 0;
  for_range (fun i m -> m.level = Low /\ sel m Low "n" = i) 0 n (fun _ ->
    write Low "n" (read Low "n" + 1))

let clear (names:list string) : IFC int unit (ensures fun m0 (_, m1) -> m1.level = m0.level) =
  isolate (fun () -> for_each (fun _ _ -> True) names (fun name _ -> write High name 0))

let wear_down () : IFC int unit (ensures fun _ (_, m) -> sel m High "n" <= 0) =
  let _ = read High "n" in
  while (fun m -> m.level = High) (fun m -> sel m High "n") High "n" (fun n -> n > 0) (fun () ->
    write High "n" (read High "n" - 1))

// expect: precondition confirmed
let copies () : IFC int unit (requires fun m -> m.level = Low) = write Low "out" (read High "pin")

// expect: precondition confirmed
let branches () : IFC int unit (requires fun m -> m.level = Low) =
  if read High "pin" > 0 then write Low "out" 1

// expect: precondition confirmed
let leaks_inside () : IFC int unit (requires fun m -> m.level = Low) =
  isolate (fun () -> write Low "out" (read High "pin"))

// expect: name|effect
let peeks () : IFC int (memory int) = IFC?.get ()

// expect: name|effect
let reflects () : IFC int unit = IFC?.reflect (fun m -> (), { m with level = Low })
