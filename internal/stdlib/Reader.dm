// A setting that code reads and does not change: `READER config t`. A contract reads
// `(requires fun env -> ...) (ensures fun env result -> ...)`.
module Reader

// A computation takes the setting, and gives a result.
type reader (r a:Type) = r -> M a

private let reader_return (r a:Type) (x:a) : reader r a = fun _ -> x
private let reader_bind (r a b:Type) (m:reader r a) (f:a -> reader r b) : reader r b =
  fun env -> let x = m env in f x env
private let reader_ask (r:Type) (_:unit) : reader r r = fun env -> env
private let reader_local (r:Type) (#a:Type) (change:r -> r) (body:unit -> reader r a) : reader r a =
  fun env -> body () (change env)

// The effect. Each action is also a function below.
new_effect {
  READER (r:Type) : a:Type -> Effect
  with repr = reader r
     ; return = reader_return r
     ; bind = reader_bind r
     ; ask = reader_ask r
     ; local = reader_local r
}

// The setting.
let ask (#r:Type) (_:unit) : READER r r = READER?.ask ()

// `local change (fun () -> ...)` runs the body with the setting `change env`.
let local = READER?.local
