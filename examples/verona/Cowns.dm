// Cowns, behaviours, and the effect in which a behaviour's body runs.
module Cowns

type cown = | Account of int | Fork of int | Tally of int | Door
type heap = Map.t cown int

// Stored work is data. `Work.perform` says what each kind does.
type work =
  | Transfer : amount:nat -> work
  | Arrive : left:int -> right:int -> hunger:nat -> work
  | Eat : hunger:pos -> work
  | Leave
  | Inspect

type behaviour = { cowns : list cown; work : work }

// A body reads the list of cowns that it holds, updates the heap, and writes a list of new
// behaviours.
let body (a:Type) = list cown -> heap -> M (a * heap * list behaviour)

let body_return (a:Type) (x:a) : body a = fun _ h -> x, h, []
let body_bind (a b:Type) (m:body a) (f:a -> body b) : body b =
  fun held h ->
    let x, h1, first = m held h in
    let y, h2, second = f x held h1 in
    y, h2, first @ second

let body_peek (c:cown) : body int = fun _ h -> Map.sel h c, h, []
let body_poke (c:cown) (v:int) : body unit = fun _ h -> (), Map.upd h c v, []
let body_spawn (b:behaviour) : body unit = fun _ h -> (), h, [b]

// The actions are private, so that the three functions below are the only way in.
private new_effect {
  BODY : a:Type -> Effect
  with repr = body
     ; return = body_return
     ; bind = body_bind
     ; peek = body_peek
     ; poke = body_poke
     ; spawn = body_spawn
}

let read (c:cown) : BODY int (requires fun held _ -> List.mem c held) = BODY?.peek c
let write (c:cown) (v:int) : BODY unit (requires fun held _ -> List.mem c held) = BODY?.poke c v

// Schedules work that needs all of the cowns, and returns at once.
let when_ (cowns:list cown) (work:work) : BODY unit = BODY?.spawn { cowns = cowns; work = work }
