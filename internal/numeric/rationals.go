package numeric

import "math/big"

// Rationals returns the entries of m by rows, or nil unless all are exact.
func (m Matrix) Rationals() [][]*big.Rat {
	rows := make([][]*big.Rat, m.rows)
	for i, a := range m.data {
		if a.r == nil {
			return nil
		}
		rows[i/m.cols] = append(rows[i/m.cols], a.fraction().rat())
	}
	return rows
}
