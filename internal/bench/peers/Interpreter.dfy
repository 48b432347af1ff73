// examples/Interpreter.dm. Dafny has no exceptions, so each step tests for one.
datatype Expr = Num(int) | Var(string) | Add(Expr, Expr) | Div(Expr, Expr) | Assign(string, Expr) | Try(Expr, Expr)
datatype Outcome = Raised | Value(n: int)
type Store = map<string, int>

function method Read(s: Store, x: string): int { if x in s then s[x] else 0 }

predicate Assigns(x: string, e: Expr) {
  match e
  case Num(_) => false
  case Var(_) => false
  case Add(a, b) => Assigns(x, a) || Assigns(x, b)
  case Div(a, b) => Assigns(x, a) || Assigns(x, b)
  case Try(a, b) => Assigns(x, a) || Assigns(x, b)
  case Assign(y, a) => x == y || Assigns(x, a)
}

predicate Safe(e: Expr) {
  match e
  case Num(_) => true
  case Var(_) => true
  case Add(a, b) => Safe(a) && Safe(b)
  case Div(_, _) => false
  case Assign(_, a) => Safe(a)
  case Try(a, _) => Safe(a)
}

// The example's last lemma is left out, as a lemma cannot run a method.
method Eval(e: Expr, before: Store) returns (outcome: Outcome, s: Store)
  ensures Safe(e) ==> outcome.Value?
  ensures forall x :: !Assigns(x, e) ==> Read(s, x) == Read(before, x)
{
  s := before;
  var left: Outcome;
  match e
  case Num(n) => outcome := Value(n);
  case Var(x) => outcome := Value(Read(s, x));
  case Add(a, b) =>
    left, s := Eval(a, s);
    if left.Raised? { return Raised, s; }
    outcome, s := Eval(b, s);
    if outcome.Value? { outcome := Value(left.n + outcome.n); }
  case Div(a, b) =>
    left, s := Eval(a, s);
    if left.Raised? { return Raised, s; }
    outcome, s := Eval(b, s);
    if outcome.Value? { outcome := if outcome.n == 0 then Raised else Value(left.n / outcome.n); }
  case Assign(x, a) =>
    outcome, s := Eval(a, s);
    if outcome.Value? { s := s[x := outcome.n]; }
  case Try(body, fallback) =>
    outcome, s := Eval(body, s);
    if outcome.Raised? { outcome, s := Eval(fallback, s); }
}
