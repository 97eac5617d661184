package sqlite

import (
	"database/sql"
	"encoding/json"
	"errors"
	"slices"

	"github.com/morula-engine/morula/net/store"
)

// Adopt counts other servers' results. Each counts once, however often and in whatever order it comes.
// Their servers have marked the lives that they repeat.
func (s *Store) Adopt(results []store.Result) error {
	return s.write(func(tx *sql.Tx) error {
		late, err := takeLate(tx, results)
		if err != nil {
			return err
		}
		fresh, err := takeNew(tx, slices.Concat(results, late))
		if err == nil {
			err = count(tx, fresh)
		}
		if err == nil && len(late) > 0 {
			_, err = tx.Exec(`DELETE FROM runs WHERE run = ?`, lateRun)
		}
		return err
	})
}

// lateRun is a scratch run, under which late results pass the high-water mark in takeNew.
const lateRun = "late results"

// gap is a range of a run's sequence numbers that have not come, though a later one has.
type gap struct{ First, Last uint64 }

// progress is what has been counted of one run: all up to mark, apart from the gaps.
type progress struct {
	mark        uint64
	gaps        []gap
	gapsChanged bool
}

// add notes a sequence number, and reports whether it was in a gap.
func (p *progress) add(sequence uint64) (late bool) {
	if sequence > p.mark {
		if sequence > p.mark+1 {
			p.gaps, p.gapsChanged = append(p.gaps, gap{p.mark + 1, sequence - 1}), true
		}
		p.mark = sequence
		return false
	}
	i := slices.IndexFunc(p.gaps, func(g gap) bool { return g.First <= sequence && sequence <= g.Last })
	if i < 0 {
		return false
	}
	rest := slices.DeleteFunc([]gap{{p.gaps[i].First, sequence - 1}, {sequence + 1, p.gaps[i].Last}}, func(g gap) bool { return g.First > g.Last })
	p.gaps, p.gapsChanged = slices.Replace(p.gaps, i, i+1, rest...), true
	return true
}

// takeLate updates each run's gaps, and returns the results that fill them, renumbered in lateRun.
func takeLate(tx *sql.Tx, results []store.Result) (late []store.Result, err error) {
	runs := map[string]*progress{}
	for _, r := range results {
		if runs[r.Run] == nil {
			if runs[r.Run], err = loadProgress(tx, r.Run); err != nil {
				return nil, err
			}
		}
		if runs[r.Run].add(r.Sequence) {
			r.Run, r.Sequence = lateRun, uint64(len(late)+1)
			late = append(late, r)
		}
	}
	for run, p := range runs {
		if p.gapsChanged {
			err = errors.Join(err, saveGaps(tx, run, p.gaps))
		}
	}
	return late, err
}

func gapsNote(run string) string { return "gaps of " + run }

func loadProgress(tx *sql.Tx, run string) (*progress, error) {
	var p progress
	var gaps []byte
	err := tx.QueryRow(`SELECT coalesce((SELECT sequence FROM runs WHERE run = ?), 0), (SELECT value FROM notes WHERE name = ?)`, run, gapsNote(run)).
		Scan(&p.mark, &gaps)
	if err == nil && gaps != nil {
		err = json.Unmarshal(gaps, &p.gaps)
	}
	return &p, err
}

func saveGaps(tx *sql.Tx, run string, gaps []gap) error {
	if len(gaps) == 0 {
		_, err := tx.Exec(`DELETE FROM notes WHERE name = ?`, gapsNote(run))
		return err
	}
	value, err := json.Marshal(gaps)
	if err == nil {
		_, err = tx.Exec(`REPLACE INTO notes VALUES (?, ?)`, gapsNote(run), value)
	}
	return err
}
