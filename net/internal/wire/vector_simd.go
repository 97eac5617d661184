//go:build amd64 || arm64

package wire

//go:noescape
func followVector(job *followJob)

//go:noescape
func boundVector(job *boundJob)

//go:noescape
func markVector(job *markJob)

//go:noescape
func sweepVector(job *sweepJob)
