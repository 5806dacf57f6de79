package step

import "boxoffice/domain"

// SettingsVersion is the same in two steps only if the venue, the programme and
// the roster have not changed between them.
func (st *Step) SettingsVersion() domain.Version { return st.memory.version }
