package bolt

import "testing"

func TestEveryFieldOfARoomAndAPlaceIsKept(t *testing.T) {
	rooms.survives(t)
	places.survives(t)
}
