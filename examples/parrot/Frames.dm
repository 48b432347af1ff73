// Fibonacci one level down, where a continuation is a chain of call frames.
// run: snd (reify (run (cost 10)) { frames = [fresh]; value = 10 }) gives { frames = []; value = 55 }
module Frames
open Fib

type pc = | Entry | AfterFirst | AfterSecond
type frame = { pc : pc; argument : int; saved : int }

// The running frame comes first, then its callers. `value` is the argument or result that it was
// given.
type machine = { frames : list frame; value : int }

let cpu (a:Type) = machine -> M (a * machine)
let cpu_return (a:Type) (x:a) : cpu a = fun m -> x, m
let cpu_bind (a b:Type) (c:cpu a) (f:a -> cpu b) : cpu b = fun m -> let x, m' = c m in f x m'
let cpu_look (_:unit) : cpu machine = fun m -> m, m

// The only way to transfer control. A call invokes a longer chain, and a return a shorter one.
let cpu_invoke (frames:list frame) (value:int) : cpu unit =
  fun _ -> (), { frames = frames; value = value }

new_effect {
  CPU : a:Type -> Effect
  with repr = cpu; return = cpu_return; bind = cpu_bind; look = cpu_look; invoke = cpu_invoke
}

let fresh : frame = { pc = Entry; argument = 0; saved = 0 }

let call (caller:frame) (callers:list frame) (argument:int) : CPU unit =
  CPU?.invoke (fresh :: caller :: callers) argument
let return (callers:list frame) (result:int) : CPU unit = CPU?.invoke callers result

let step () : CPU unit =
  let m = CPU?.look () in
  match m.frames with
  | [] -> ()
  | self :: callers ->
    match self.pc with
    | Entry ->
      if m.value < 2 then return callers m.value
      else call { self with pc = AfterFirst; argument = m.value } callers (m.value - 1)
    | AfterFirst -> call { self with pc = AfterSecond; saved = m.value } callers (self.argument - 2)
    | AfterSecond -> return callers (self.saved + m.value)

let rec run (steps:nat) : CPU unit = if steps > 0 then begin step (); run (steps - 1) end

let after (steps:nat) (frames:list frame) (value:int) : machine =
  snd (reify (run steps) { frames = frames; value = value })

// The steps that a call of `fib n` takes.
let rec cost (n:nat) : pos = if n < 2 then 1 else 3 + cost (n - 1) + cost (n - 2)

// A call gives `fib n` to its callers and leaves their frames as they were, whatever runs
// afterwards.
let rec returns_fib (n later:nat) (callers:list frame)
  : Lemma (after (cost n + later) (fresh :: callers) n = after later callers (fib n)) =
  if n >= 2 then begin
    let waiting = { fresh with pc = AfterFirst; argument = n } in
    returns_fib (n - 1) (2 + cost (n - 2) + later) (waiting :: callers);
    returns_fib (n - 2) (1 + later)
      ({ waiting with pc = AfterSecond; saved = fib (n - 1) } :: callers)
  end
