use super::keys::{
    HandlePoint, HandleSide, KeyId, KeySet, OtherHandle, all, change, handle, insert, move_handle, reverse,
    set_weighted, stretch, track, value_at,
};
use crate::project::{Animation, Interp, Key};
use crate::runtime::{Channel, Easing};

fn fade() -> Animation {
    let mut animation = Animation::default();
    let keys = [
        (0.0, 0.0, Interp::Ease(Easing::OutBounce)),
        (0.5, 1.0, Interp::Cubic),
        (2.0, 0.25, Interp::Cubic),
    ];
    let keys = keys.map(|(t, v, interp)| {
        (
            Channel::Opacity,
            Key {
                t,
                v,
                interp,
                leave: Some(1.0),
                ..Key::default()
            },
        )
    });
    insert(&mut animation, keys.to_vec());
    animation
}

fn every(animation: &Animation) -> KeySet {
    all(animation).map(|(id, _)| id).collect()
}

#[test]
fn reversed_and_stretched_keys_draw_the_same_curve_in_another_time() {
    let before = fade();
    let mut reversed = fade();
    let mut stretched = fade();
    reverse(&mut reversed, &every(&before));
    stretch(&mut stretched, &every(&before), 0.0, 3.0);
    for time in (0..=20).map(|step| f64::from(step) / 10.0) {
        let value = value_at(&before, Channel::Opacity, time);
        assert!(
            (value_at(&reversed, Channel::Opacity, 2.0 - time) - value).abs() < 1e-4,
            "{time}"
        );
        assert!(
            (value_at(&stretched, Channel::Opacity, 3.0 * time) - value).abs() < 1e-4,
            "{time}"
        );
    }
}

#[test]
fn a_moved_key_keeps_the_order_and_replaces_the_key_it_lands_on() {
    let mut animation = fade();
    let id = |index| {
        KeySet::from([KeyId {
            channel: Channel::Opacity,
            index,
        }])
    };
    assert_eq!(change(&mut animation, &id(0), |_, key| key.t = 2.0), id(1));
    let left: Vec<_> = all(&animation).map(|(_, key)| (key.t, key.v)).collect();
    assert_eq!(left, [(0.5, 1.0), (2.0, 0.0)]);
}

#[test]
fn a_weighted_handle_goes_where_it_is_put_and_a_broken_one_goes_alone() {
    let mut keys = track(&fade(), Channel::Opacity).to_vec();
    keys[1].arrive = Some(-3.0);
    set_weighted(&mut keys[1], true);
    let target = HandlePoint { time: 1.25, value: 2.5 };
    move_handle(&mut keys, 1, HandleSide::Leave, target, OtherHandle::Follows);
    assert_eq!(handle(&keys, 1, HandleSide::Leave), Some(target));
    assert_eq!(keys[1].arrive, Some(-3.0));
}

#[test]
fn a_bounce_stays_with_its_segment_when_that_is_split_or_reversed() {
    let mut animation = fade();
    let first = &mut animation.channels.tracks.get_mut(&Channel::Opacity).unwrap()[0];
    first.interp = Interp::Spring;
    first.bounce = 0.8;
    super::keys::set(&mut animation, 0.25, &[(Channel::Opacity, 0.5)]);
    let every_key = every(&animation);
    reverse(&mut animation, &every_key);
    let keys = track(&animation, Channel::Opacity);
    let is_bouncy = |key: &Key| key.interp == Interp::Spring && key.bounce == 0.8;
    assert_eq!(Vec::from_iter(keys.iter().map(is_bouncy)), [false, true, true, false]);
}
