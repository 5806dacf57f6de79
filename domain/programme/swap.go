package programme

import (
	"boxoffice/domain"
	"boxoffice/domain/internal/step"
	"boxoffice/domain/selling"
)

// Swapped is what a swap did to each of its two shows.
type Swapped struct{ Shows []ShowMoved }

// Swap gives each of two shows the other's screen, and keeps their times. Both
// are reseated as by Move, or neither is.
func (p Programme) Swap(req domain.Request, one, other domain.ShowID) (Swapped, error) {
	return selling.Run(p.steps, step.Manage(req, "show-swap", one.Key(), other.Key()), func(st *step.Step) (Swapped, error) {
		first, err := st.LockShow(one)
		if err != nil {
			return Swapped{}, err
		}
		second, err := st.LockShow(other)
		if err != nil {
			return Swapped{}, err
		}
		a, b := first.Show, second.Show
		if a.Screen.Is(b.Screen) {
			return Swapped{}, domain.Refuse(domain.ErrInvalidInput, "Both are in %s. Name two shows in different screens.", a.Screen)
		}
		movedA, err := moveShow(st, first, Move{Screen: b.Screen}, b.Stem)
		if err != nil {
			return Swapped{}, err
		}
		movedB, err := moveShow(st, second, Move{Screen: a.Screen}, a.Stem)
		return Swapped{[]ShowMoved{movedA, movedB}}, err
	})
}

// Describe is what an idempotency key keeps.
func (s *Swapped) Describe(a *step.Answer) { step.Objects(a, "Shows", &s.Shows, (*ShowMoved).Describe) }
