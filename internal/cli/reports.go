package cli

import (
	"cmp"

	"github.com/spf13/pflag"

	"boxoffice/domain/report"
	"boxoffice/internal/wire"
)

func reportCommand() command {
	return command{use: "report", short: "Add up takings, admissions and more", subcommands: wire.List(report.All(), oneReportCommand)}
}

func oneReportCommand(kind report.Report) command {
	var csv bool
	return command{
		use: kind.Name, short: kind.Title, long: kind.About,
		flags: func(f *pflag.FlagSet) {
			f.String("from", "", "the first business `day` (default today)")
			f.String("to", "", "the last business `day` (default today)")
			f.BoolVar(&csv, "csv", false, "print CSV for a spreadsheet")
		},
		before: func(c *call, _ []string) error { return c.either("csv", "json") },
		run: func(c *call, _ []string) error {
			to, badTo := c.day("to", c.today())
			from, badFrom := c.day("from", min(to, c.today()))
			if err := cmp.Or(badFrom, badTo); err != nil {
				return err
			}
			if !c.given.Changed("to") {
				to = max(from, to)
			}
			period := report.Period{From: from, To: to}
			table, err := kind.Run(c.office, period)
			switch {
			case err != nil:
				return err
			case csv:
				return table.WriteCSV(c.Out)
			}
			return c.reply(table, func(p page) { p.report(table) })
		},
	}
}

func (p page) report(table report.Table) {
	p.line("%s", table.Title)
	rows := table.Rows
	if table.Total != nil && len(rows) > 0 {
		rows = append(rows, table.Total)
	}
	headings := wire.List(table.Columns, func(column report.Column) string { return textIf(column.Kind.Numeric(), right) + column.Name })
	list(p, rows, "There is nothing in this period.", headings, func(row []report.Cell) []string { return wire.List(row, table.Format) })
}
