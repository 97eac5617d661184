package workerpool

import "sync"

// FreeLists holds scratch memory by key, for the pools of many worlds. It never lets any go. The zero value is ready.
type FreeLists struct {
	mu    sync.Mutex
	byKey map[any]*[]any
}

// Borrow is part of core.Lender.
func (p *Pool) Borrow(key any) (value any) {
	f := p.Free
	f.mu.Lock()
	defer f.mu.Unlock()
	if list := f.byKey[key]; list != nil && len(*list) > 0 {
		last := len(*list) - 1
		value, (*list)[last], *list = (*list)[last], nil, (*list)[:last]
	}
	return value
}

// Return is part of core.Lender.
func (p *Pool) Return(key, value any) {
	f := p.Free
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.byKey == nil {
		f.byKey = map[any]*[]any{}
	}
	if f.byKey[key] == nil {
		f.byKey[key] = new([]any)
	}
	*f.byKey[key] = append(*f.byKey[key], value)
}
