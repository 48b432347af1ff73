// examples/Compiler.dm. A lemma cannot run a method, so the machine is a function on states.
datatype List<T> = Nil | Cons(hd: T, tl: List<T>)
datatype Expr = Const(int) | Var(string) | Minus(Expr, Expr) | Let(string, Expr, Expr)
datatype Instruction = Push(int) | Load(string) | Subtract | Bind(string) | Unbind(string)
datatype Machine = Crashed | Machine(stack: List<int>, registers: Registers)

type Registers = r: imap<string, int> | forall x :: x in r ghost witness imap x: string :: 0

function Eval(env: Registers, e: Expr): int decreases e {
  match e
  case Const(n) => n
  case Var(x) => env[x]
  case Minus(a, b) => Eval(env, a) - Eval(env, b)
  case Let(x, a, body) => Eval(env[x := Eval(env, a)], body)
}

function Step(i: Instruction, m: Machine): Machine {
  if m.Crashed? then m else
  var s: List<int>, r: imap<string, int> := m.stack, m.registers;
  match i
  case Push(n) => Machine(Cons(n, s), r)
  case Load(x) => Machine(Cons(r[x], s), r)
  case Subtract => if s.Cons? && s.tl.Cons? then Machine(Cons(s.tl.hd - s.hd, s.tl.tl), r) else Crashed
  case Bind(x) => if s.Cons? then Machine(Cons(r[x], s.tl), r[x := s.hd]) else Crashed
  case Unbind(x) => if s.Cons? && s.tl.Cons? then Machine(Cons(s.hd, s.tl.tl), r[x := s.tl.hd]) else Crashed
}

function Execute(code: List<Instruction>, m: Machine): Machine {
  if code.Nil? then m else Execute(code.tl, Step(code.hd, m))
}

function Compile(e: Expr, next: List<Instruction>): List<Instruction> {
  match e
  case Const(n) => Cons(Push(n), next)
  case Var(x) => Cons(Load(x), next)
  case Minus(a, b) => Compile(a, Compile(b, Cons(Subtract, next)))
  case Let(x, a, body) => Compile(a, Cons(Bind(x), Compile(body, Cons(Unbind(x), next))))
}

lemma {:induction false} Simulates(e: Expr, next: List<Instruction>, s: List<int>, r: Registers)
  ensures Execute(Compile(e, next), Machine(s, r)) == Execute(next, Machine(Cons(Eval(r, e), s), r))
{
  match e
  case Const(_) =>
  case Var(_) =>
  case Minus(a, b) =>
    Simulates(a, Compile(b, Cons(Subtract, next)), s, r);
    Simulates(b, Cons(Subtract, next), Cons(Eval(r, a), s), r);
  case Let(x, a, body) =>
    Simulates(a, Cons(Bind(x), Compile(body, Cons(Unbind(x), next))), s, r);
    Simulates(body, Cons(Unbind(x), next), Cons(r[x], s), r[x := Eval(r, a)]);
    assert r[x := Eval(r, a)][x := r[x]] == r;
}

lemma {:induction false} Correct(e: Expr, s: List<int>, r: Registers)
  ensures Execute(Compile(e, Nil), Machine(s, r)) == Machine(Cons(Eval(r, e), s), r)
{
  Simulates(e, Nil, s, r);
}
