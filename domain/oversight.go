package domain

// MayReadReports refuses unless a manager asks or approves. The takings of an
// open shift would give its blind count away.
func (s Staff) MayReadReports(req Request) error {
	req.Key, req.Preview = "", false // nothing is kept, and a preview would need no manager
	_, err := run(s.core, operation{Request: req, right: MayAdmit}, func(st *step) (struct{}, error) {
		return struct{}{}, st.needManager("Reading the reports")
	})
	return err
}
