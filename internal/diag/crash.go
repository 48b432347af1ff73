package diag

import (
	"fmt"
	"path"
	"runtime"
	"strings"

	"dm4f/internal/source"
)

// Crash reports a fault of dm4f's own. It is called while recovering from the panic, and names the code that panicked.
func Crash(at source.Span, cause any) *Diagnostic {
	d := New(Internal, at, "dm4f failed on this declaration: %v", cause)
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	var places []string
	for more := true; more; {
		var frame runtime.Frame
		// Frames above the last panic are only those of its handlers.
		if frame, more = frames.Next(); frame.Function == "runtime.gopanic" {
			places = nil
		} else if len(places) < 3 && !strings.HasPrefix(frame.Function, "runtime.") {
			places = append(places, fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line))
		}
	}
	return d.Note("This is a fault in dm4f, at %s. Nothing in the declaration has been proved.", strings.Join(places, ", ")).
		Hint("please report it, with this file")
}

// Blame is deferred, and turns any other panic into one with a diagnostic at a declaration.
func Blame(at source.Span) {
	switch cause := recover().(type) {
	case nil:
	case *Diagnostic:
		panic(cause)
	default:
		panic(Crash(at, cause))
	}
}
