package wire

import "github.com/morula-engine/morula/pool"

// The bit stream is written in assembly here for the shifts and counts of BMI2, which Go does not assume on amd64.
// So is the search of the bins, since Go's scalar comparisons of floats are slow here.
const hasAVX2Forms = true

//go:noescape
func findAVX2(slots *uint32, strips *strip, count int) int

//go:noescape
func compareAVX2(job *compareJob)

// codesJob is the work of putCodes. The assembly leaves the results in it.
type codesJob struct {
	known, absolute *uint32
	left            *leaver
	codes           *code
	unsent          *uint8
	writer          *bitWriter
	count           int
	// These are for AVX-512.
	slots  *uint32
	groups *codeGroup

	absoluteCount, leftCount int
}

//go:noescape
func putCodesBMI2(job *codesJob)

func (e *Encoder) putCodesFast(known []uint32, codes []code) {
	if n := len(known); n > 0 {
		job := codesJob{known: &known[0], absolute: &e.absolute[:n][0], left: &e.left[:n][0], codes: &codes[0], unsent: &e.unsent[0], writer: &e.bitWriter, count: n}
		putCodesBMI2(&job)
		e.absolute, e.left = e.absolute[:job.absoluteCount], e.left[:job.leftCount]
	}
}

// entitiesJob is the work of putEntities.
type entitiesJob struct {
	tracks          *track
	indices         *uint32 // Nil for all tracks.
	last            *body
	writer          *bitWriter
	count           int
	parts, slotBits uint32
	slotMask        pool.ID
}

//go:noescape
func putEntitiesBMI2(job *entitiesJob)

func (e *Encoder) putEntitiesFast(tracks []track, indices []uint32, count int, parts uint32) {
	job := entitiesJob{tracks: &tracks[0], last: &e.last, writer: &e.bitWriter, count: count, parts: parts, slotBits: uint32(e.slotBits), slotMask: e.slotMask}
	final, look := count-1, e.last.look
	if indices != nil {
		job.indices, final = &indices[0], int(indices[final])
	}
	putEntitiesBMI2(&job)
	if e.last = tracks[final].body; parts&withName == 0 {
		e.last.look = look
	}
}
