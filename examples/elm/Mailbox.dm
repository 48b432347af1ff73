// A mailbox whose type is its promise.
module Mailbox

// What was sent is what was received and then what waits: in order, and once each.
type t (a:Type) = { received : list a; waiting : list a; sent : l:list a{l == received @ waiting} }

let empty (#a:Type) : t a = { received = []; waiting = []; sent = [] }

let post (#a:Type) (mail:list a) (box:t a) : t a = {
  box with
  waiting = box.waiting @ mail;
  sent = box.sent @ mail
}

let take (#a:Type) (box:t a) : option a * t a =
  match box.waiting with
  | [] -> None, box
  | oldest :: rest -> Some oldest, { box with received = box.received @ [oldest]; waiting = rest }
