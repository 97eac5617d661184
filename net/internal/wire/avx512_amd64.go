package wire

// The encoder alone has AVX-512 forms, since its masks and compression gain far more there than in the simulation.

//go:noescape
func followAVX512(job *followJob)

// markAVX512 finds the near pages itself, from one up to another, and adds to the job's results. It reads runPages bounds at a time.
//
//go:noescape
func markAVX512(job *markJob, bounds *boxes, from, to int)

// listAddsAVX512 is the loop of listAdds. It may write avx512Lanes entries past the last that it adds.
//
//go:noescape
func listAddsAVX512(added *uint32, marks *uint8, pages *int32, count int)

// putCodesAVX512 also does the work of Baseline.drop. It may write a vector past the stream, and avx512Lanes entries past each list.
//
//go:noescape
func putCodesAVX512(job *codesJob)

func (e *Encoder) putCodesAndDrop(base *Baseline, codes []code) {
	if n := len(base.indices); n > 0 {
		job := codesJob{
			known: &base.indices[0], slots: runOf(base.slots, 0, n), groups: runOf(e.groups, 0, (n+avx512Lanes-1)/avx512Lanes),
			absolute: &e.absolute[:n+avx512Lanes][0], left: &e.left[:n+avx512Lanes][0], codes: &codes[0], unsent: &e.unsent[0], writer: &e.bitWriter, count: n,
		}
		putCodesAVX512(&job)
		e.absolute, e.left = e.absolute[:job.absoluteCount], e.left[:job.leftCount]
		base.indices, base.slots = base.indices[:n-job.leftCount], base.slots[:n-job.leftCount]
	}
}
