//! The polygon that a body stands on, seen from above.

use glam::DVec2;

/// The distance from `centre` to the edge of the points' convex hull, positive inside it.
pub fn margin(points: Vec<DVec2>, centre: DVec2) -> Option<f64> {
    let hull = hull(points);
    let edges = || hull.iter().zip(hull.iter().cycle().skip(1)).map(|(&from, &to)| (to - from, centre - from));
    let distance = |(edge, away): (DVec2, DVec2)| {
        let share = if edge == DVec2::ZERO { 0.0 } else { away.dot(edge) / edge.length_squared() };
        away.distance(edge * share.clamp(0.0, 1.0))
    };
    let inside = hull.len() > 2 && edges().all(|(edge, away)| edge.perp_dot(away) >= 0.0);
    edges().map(distance).reduce(f64::min).map(|distance| if inside { distance } else { -distance })
}

/// As `margin`, for a flat body, which can tip only to the left or right.
pub fn margin_in_2d(points: &[DVec2], centre: DVec2) -> Option<f64> {
    let reach = |way: f64| points.iter().map(|point| way * (point.x - centre.x)).reduce(f64::max);
    Some(reach(-1.0)?.min(reach(1.0)?))
}

/// Anticlockwise, by Andrew's monotone chain.
pub fn hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    points.dedup();
    if points.len() < 3 {
        return points;
    }
    let side = |points: &mut dyn Iterator<Item = &DVec2>| {
        let mut chain: Vec<DVec2> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(point - a) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [side(&mut points.iter()), side(&mut points.iter().rev())].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::maths::sincos;

    /// The margin is also the least, over all directions, of how far the points reach past the centre.
    #[test]
    fn the_margin_is_the_least_reach_in_any_direction() {
        let mut random = fastrand::Rng::with_seed(3);
        let directions: Vec<_> = (0..3142).map(|step| DVec2::from(sincos(f64::from(step) / 500.0))).collect();
        for round in 0..100 {
            // A coarse grid gives repeated points, and points in line.
            let mut point = || DVec2::new(random.i32(-3..4).into(), random.i32(-3..4).into());
            let (centre, points) = (point() * 0.7, (0..=round % 12).map(|_| point()).collect::<Vec<_>>());
            let reach = |way: &DVec2| points.iter().map(|point| way.dot(*point - centre)).fold(f64::MIN, f64::max);
            let expected = directions.iter().map(reach).fold(f64::MAX, f64::min);
            assert!((margin(points.clone(), centre).unwrap() - expected).abs() < 0.01, "{points:?} {centre}");
        }
    }
}
