use std::collections::BTreeMap;

use fastrand::Rng;
use glam::IVec2;
use snagless::geometry::{CellRect, Sparse};

fn any_cell(dice: &mut Rng, reach: i32) -> IVec2 {
    IVec2::new(dice.i32(-reach..reach), dice.i32(-reach..reach))
}

#[test]
fn a_sparse_grid_agrees_with_a_plain_map_and_leaves_its_clones_alone() {
    let mut dice = Rng::with_seed(1);
    let mut sparse = Sparse::default();
    let mut plain = BTreeMap::new();
    let listed = |plain: &BTreeMap<(i32, i32), u8>, area: CellRect| -> Vec<_> {
        plain.iter().map(|(&(y, x), &value)| (IVec2::new(x, y), value)).filter(|(at, _)| area.contains(*at)).collect()
    };
    for _ in 0..3000 {
        let earlier = sparse.clone();
        let earlier_plain = plain.clone();
        let cell = any_cell(&mut dice, 4);
        let value = dice.u8(..3);
        if dice.u8(..3) == 0 {
            *sparse.entry(cell, || 9) = value;
            plain.insert((cell.y, cell.x), value);
        } else {
            sparse.remove(cell);
            plain.remove(&(cell.y, cell.x));
        }
        let area = CellRect { min: any_cell(&mut dice, 6), max: any_cell(&mut dice, 6) };
        for (sparse, plain) in [(&sparse, &plain), (&earlier, &earlier_plain)] {
            assert_eq!(sparse.within(area).map(|(at, &value)| (at, value)).collect::<Vec<_>>(), listed(plain, area));
        }
        let changed = (listed(&plain, area) != listed(&earlier_plain, area)).then(|| CellRect::spanning(cell, cell));
        assert_eq!(sparse.difference_within(&earlier, area, u8::eq), changed.unwrap_or_default());
        let around = sparse.iter().fold(CellRect::default(), |all, (at, _)| all.union(&CellRect::spanning(at, at)));
        assert_eq!((sparse.bounds(), sparse == earlier), (around, plain == earlier_plain));
    }
}
