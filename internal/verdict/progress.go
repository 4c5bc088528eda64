package verdict

// progress counts the steps that have their verdict.
type progress struct {
	tell        func(done, total int)
	done, total int
}

func (p *progress) reach(done int) {
	if p.done = done; p.tell != nil {
		p.tell(done, p.total)
	}
}
