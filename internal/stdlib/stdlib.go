// Package stdlib embeds the standard library, which is ordinary `.dm` source.
package stdlib

import "embed"

// Files holds `Name.dm` for each standard module.
//
//go:embed *.dm
var Files embed.FS
