// The runtime: a queue of behaviours, and an oracle that says which of them moves next.
module Scheduler
open Cowns
open Work

// A behaviour in the queue, with the cowns that it has been given.
type task = { job : behaviour; held : list cown }
type runtime = { heap : heap; queue : list task; oracle : list nat }

let sched (a:Type) = runtime -> M (a * runtime)
let sched_return (a:Type) (x:a) : sched a = fun r -> x, r
let sched_bind (a b:Type) (m:sched a) (f:a -> sched b) : sched b =
  fun r -> let x, r' = m r in f x r'
let sched_look (_:unit) : sched (heap * list task) = fun r -> (r.heap, r.queue), r
let sched_commit (h:heap) (queue:list task) : sched unit =
  fun r -> (), { r with heap = h; queue = queue }

// The oracle's next choice. Once it has none left, the choice is 0: the oldest task.
let sched_choose (_:unit) : sched nat =
  fun r -> match r.oracle with | [] -> 0, r | n :: later -> n, { r with oracle = later }

new_effect {
  SCHED : a:Type -> Effect
  with repr = sched
     ; return = sched_return
     ; bind = sched_bind
     ; look = sched_look
     ; commit = sched_commit
     ; choose = sched_choose
}

let running (t:task) : bool = t.held = t.job.cowns

let rec enqueue (jobs:list behaviour) : list task =
  match jobs with | [] -> [] | b :: rest -> { job = b; held = [] } :: enqueue rest

let rec wanted (queue:list task) (c:cown) : bool =
  match queue with | [] -> false | t :: rest -> List.mem c t.job.cowns || wanted rest c

let rec holders (queue:list task) (c:cown) : nat =
  match queue with | [] -> 0 | t :: rest -> (if List.mem c t.held then 1 else 0) + holders rest c

// A task, and those before and after it in the queue.
type place = { earlier : list task; task : task; later : list task }

let around (p:place) (t:task) : list task = p.earlier @ t :: p.later

// The place of task number `n`, or of the last if there are too few.
let rec place_of (n:nat) (queue:list task{Cons? queue}) : p:place{around p p.task = queue} =
  match queue with
  | t :: rest ->
    if n = 0 || rest = [] then { earlier = []; task = t; later = rest }
    else let p = place_of (n - 1) rest in { p with earlier = t :: p.earlier }

// What a waiting task holds next: all its cowns at once, when no earlier task wants any of them.
let acquire (p:place) : list cown =
  if List.existsb (wanted p.earlier) p.task.job.cowns then p.task.held else p.task.job.cowns

// One task moves. If it is running, its body takes effect and it ends. If not, it tries for its
// cowns.
let move (p:place) (h:heap) : heap * list task =
  let job = p.task.job in
  if running p.task then heap_after job h, p.earlier @ p.later @ enqueue (spawned_by job h)
  else h, around p { p.task with held = acquire p }

let step () : SCHED unit =
  let h, queue = SCHED?.look () in
  if Cons? queue then
    let h', queue' = move (place_of (SCHED?.choose ()) queue) h in
    SCHED?.commit h' queue'

let rec run (steps:nat) : SCHED unit = if steps > 0 then begin step (); run (steps - 1) end

let next (r:runtime) : runtime = snd (reify (step ()) r)
let after (steps:nat) (r:runtime) : runtime = snd (reify (run steps) r)

let launch (h:heap) (jobs:list behaviour) (schedule:list nat) : runtime = {
  heap = h;
  queue = enqueue jobs;
  oracle = schedule
}

// A schedule of `n` pseudo-random choices. Most are past the end of a short queue, and so favour
// the newest task.
let rec shuffle (seed n:nat) : list nat =
  if n = 0 then [] else let seed' = (75 * seed + 74) % 65537 in seed' % 16 :: shuffle seed' (n - 1)
