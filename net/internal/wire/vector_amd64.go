package wire

// vectorName is the back end of package asm with which this package's assembly is used too.
const vectorName = "avx2"

//go:noescape
func followVector(job *followJob)

// codesJob is the work of putCodes. The assembly leaves the results in it.
type codesJob struct {
	known          *knownEntity
	codes          *code
	unsent         *uint8
	restated, left *uint16
	writer         *bitWriter
	count          int

	kept, restatedCount, leftCount int
}

//go:noescape
func putCodesBMI2(job *codesJob)

// putCodesFast is putCodes with shifts that Go does not assume on amd64.
func (e *Encoder) putCodesFast(known []knownEntity, codes []code) int {
	n := len(known)
	if n == 0 {
		return 0
	}
	job := codesJob{
		known: &known[0], codes: &codes[0], unsent: &e.unsent[0], restated: &e.restated[:n][0], left: &e.left[:n][0], writer: &e.bitWriter, count: n,
	}
	putCodesBMI2(&job)
	e.restated, e.left = e.restated[:job.restatedCount], e.left[:job.leftCount]
	return job.kept
}
