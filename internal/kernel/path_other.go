//go:build !amd64

package kernel

func vectorPaths() []*path { return nil }
