// Exceptions of any type: `EXN string t`. A contract reads `(ensures fun _ outcome -> ...)`, and
// `reify e ()` gives the outcome: `Inl error` or `Inr result`.
module Exn

// A computation gives an error or a result.
type exn (e a:Type) = unit -> M (either e a)

private let exn_return (e a:Type) (x:a) : exn e a = fun _ -> Inr x
private let exn_bind (e a b:Type) (m:exn e a) (f:a -> exn e b) : exn e b =
  fun _ -> match m () with | Inl error -> Inl error | Inr x -> f x ()
private let exn_raise (e:Type) (#a:Type) (error:e) : exn e a = fun _ -> Inl error
private let exn_catch (e:Type) (#a:Type) (body:unit -> exn e a) (handler:e -> exn e a) : exn e a =
  fun _ -> match body () () with | Inl error -> handler error () | Inr x -> Inr x

// The effect. Each action is also a function below.
new_effect {
  EXN (e:Type) : a:Type -> Effect
  with repr = exn e
     ; return = exn_return e
     ; bind = exn_bind e
     ; raise = exn_raise e
     ; catch = exn_catch e
}

// Stops with an error.
let raise (#e #a:Type) (error:e) : EXN e a = EXN?.raise error

// Raises unless `ok`.
let require (#e:Type) (ok:bool) (error:e) : EXN e unit = if not ok then raise error

// `catch (fun () -> ...) (fun error -> ...)` runs the body, and then the handler if it raises.
let catch = EXN?.catch
