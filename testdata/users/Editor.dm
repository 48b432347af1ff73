// An effect with undo and redo, for any document.
module Editor

type history (d:Type) = { past : list d; present : d; future : list d }

let edit (d a:Type) = history d -> M (a * history d)
let edit_return (d a:Type) (x:a) : edit d a = fun h -> x, h
let edit_bind (d a b:Type) (m:edit d a) (f:a -> edit d b) : edit d b =
  fun h -> let x, h = m h in f x h
let view (d:Type) () : edit d d = fun h -> h.present, h
let change (d:Type) (f:d -> d) : edit d unit =
  fun h -> (), { past = h.present :: h.past; present = f h.present; future = [] }
let undo (d:Type) () : edit d bool =
  fun h ->
    match h with
    | { past = [] } -> false, h
    | { past = p :: past; present = now; future = future } ->
      true, { past = past; present = p; future = now :: future }
let redo (d:Type) () : edit d bool =
  fun h ->
    match h.future with
    | [] -> false, h
    | f :: future -> true, { past = h.present :: h.past; present = f; future = future }

// Whatever the body does becomes one step.
let group (d:Type) (#a:Type) (body:unit -> edit d a) : edit d a =
  fun h ->
    let x, inner = body () { h with past = []; future = [] } in
    x, { past = h.present :: h.past; present = inner.present; future = [] }

new_effect {
  EDIT (d:Type) : a:Type -> Effect
  with repr = edit d
     ; return = edit_return d
     ; bind = edit_bind d
     ; view = view d
     ; change = change d
     ; undo = undo d
     ; redo = redo d
     ; group = group d
}

new_effect TEXT = EDIT string

let write (s:string) = TEXT?.change (fun text -> text ^ s)

let backspace () : TEXT unit =
  let text = TEXT?.view () in
  let n = String.length text in
  if n > 0 then TEXT?.change (fun _ -> String.sub text 0 (n - 1))

let typo (c:string{String.length c = 1}) : TEXT unit
  (ensures fun h0 (_, h1) -> h1.present = h0.present) =
  write c;
  backspace ()

let rec concat (words:list string) : string =
  match words with | [] -> "" | w :: rest -> w ^ concat rest

let rec write_all (words:list string) : TEXT unit
  (ensures fun h0 (_, h1) ->
    h1.present = h0.present ^ concat words
    /\ List.length h1.past = List.length h0.past + List.length words) =
  match words with | [] -> () | w :: rest -> write w; write_all rest

let paste_then_undo (words:list string) : TEXT bool
  (ensures fun h0 (ok, h1) -> ok /\ h1.present = h0.present /\ h1.past = h0.past) =
  TEXT?.group (fun () -> write_all words);
  TEXT?.undo ()

let timeline (h:history 'd) : list 'd = List.rev h.past @ h.present :: h.future

let rec rewind (#d:Type) () : EDIT d nat
  (ensures fun h0 (n, h1) -> Nil? h1.past /\ n = List.length h0.past /\ timeline h1 == timeline h0)
  (decreases fun h -> h.past) =
  if EDIT?.undo () then 1 + rewind () else 0

let redo_undoes_undo (h:history string) : Lemma
  (requires Cons? h.past)
  (ensures snd (reify (let _ = TEXT?.undo () in TEXT?.redo ()) h) = h) = ()

let any_group_undoes (body:unit -> TEXT unit) : TEXT unit
  (ensures fun h0 (_, h1) -> h1.present = h0.present) =
  TEXT?.group body;
  let _ = TEXT?.undo () in
  ()

// An edit forgets what could be redone.
// expect: postcondition confirmed
let undo_restores_everything (s:string) : TEXT bool (ensures fun h0 (_, h1) -> h1 = h0) =
  write s;
  TEXT?.undo ()

// expect: refinement|precondition confirmed
let careless_backspace () : TEXT unit =
  TEXT?.change (fun text -> String.sub text 0 (String.length text - 1))
