use fastrand::Rng;
use glam::IVec2;
use snagless::level::Grid;

#[test]
fn a_sampled_row_holds_the_cells_that_it_names() {
    let mut dice = Rng::with_seed(2);
    let mut grid = Grid::<u32>::default();
    (0..2000).for_each(|_| _ = grid.set(IVec2::new(dice.i32(-300..300), 0), dice.u32(1..99)));
    for _ in 0..300 {
        let start = IVec2::new(dice.i32(-700..400), 0);
        let stride = dice.i32(1..200);
        let mut row = [7; 12];
        grid.sample_row(start, stride, &mut row);
        assert_eq!(row, std::array::from_fn(|index| grid.get(start + IVec2::X * stride * index as i32)));
    }
}
