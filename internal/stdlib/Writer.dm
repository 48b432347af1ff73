// Output that only grows: `WRITER string t`. A contract reads
// `(ensures fun _ (result, output) -> ...)`, where `output` lists what this computation wrote.
module Writer

// A computation gives a result and its output, oldest first.
type writer (w a:Type) = unit -> M (a * list w)

private let writer_return (w a:Type) (x:a) : writer w a = fun _ -> x, []
private let writer_bind (w a b:Type) (m:writer w a) (f:a -> writer w b) : writer w b =
  fun _ ->
    let x, before = m () in
    let y, after = f x () in
    y, before @ after
private let writer_tell (w:Type) (item:w) : writer w unit = fun _ -> (), [item]
private let writer_tell_all (w:Type) (items:list w) : writer w unit = fun _ -> (), items
private let writer_capture (w:Type) (#a:Type) (body:unit -> writer w a) : writer w (a * list w) =
  fun _ -> let captured = body () () in captured, []

// The effect. Each action is also a function below.
new_effect {
  WRITER (w:Type) : a:Type -> Effect
  with repr = writer w
     ; return = writer_return w
     ; bind = writer_bind w
     ; tell = writer_tell w
     ; tell_all = writer_tell_all w
     ; capture = writer_capture w
}

// Writes one item.
let tell (#w:Type) (item:w) : WRITER w unit = WRITER?.tell item

// Writes some items, in order.
let tell_all (#w:Type) (items:list w) : WRITER w unit = WRITER?.tell_all items

// `capture (fun () -> ...)` gives the body's `(result, output)`, and writes nothing.
let capture = WRITER?.capture
