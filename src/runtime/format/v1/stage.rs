//! Version 1's curves and effects.

use serde::{Deserialize, Serialize};

use super::choices::{BlendV1, ChannelV1, DirectionV1, EasingV1, SpanV1};
use super::convert::{ColumnV1, each};
use crate::runtime::{
    BakedStage, BezierHandles, Column, Curve, CurvePoint, CurveSet, Effect, Layer, SegmentShape, Tweak,
};

#[derive(Serialize, Deserialize)]
pub(super) struct CurveSetV1 {
    length: f64,
    curves: Vec<(ChannelV1, Vec<PointV1>)>,
}

#[derive(Serialize, Deserialize)]
struct PointV1 {
    time: f64,
    value: f32,
    shape: ShapeV1,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum ShapeV1 {
    Constant,
    Ease(EasingV1),
    Bezier { times: [f32; 2], values: [f32; 2] },
}

#[derive(Serialize, Deserialize)]
pub(super) struct EffectV1 {
    intro: Option<StageV1>,
    default: Option<StageV1>,
    outro: Option<StageV1>,
    intro_fade: f64,
    outro_fade: f64,
    fade_ease: EasingV1,
}

#[derive(Serialize, Deserialize)]
struct StageV1 {
    layers: Vec<LayerV1>,
    tweaks: Vec<TweakV1>,
    hide_first_frame: ColumnV1<bool>,
}

#[derive(Serialize, Deserialize)]
struct LayerV1 {
    animation: u32,
    blend: BlendV1,
    span: Vec<SpanV1>,
    direction: Vec<DirectionV1>,
    start: ColumnV1<f64>,
    from: ColumnV1<f64>,
    to: ColumnV1<f64>,
    speed: ColumnV1<f64>,
    weight: ColumnV1<f32>,
    tweaks: Vec<TweakV1>,
}

#[derive(Serialize, Deserialize)]
struct TweakV1 {
    channel: ChannelV1,
    gain: ColumnV1<f32>,
    offset: ColumnV1<f32>,
}

impl From<&CurveSet> for CurveSetV1 {
    fn from(set: &CurveSet) -> Self {
        let curves = set
            .curves
            .iter()
            .map(|(channel, curve)| (ChannelV1(*channel), each(&curve.points)));
        Self {
            length: set.length,
            curves: curves.collect(),
        }
    }
}

impl From<CurveSetV1> for CurveSet {
    fn from(set: CurveSetV1) -> Self {
        let curves = set
            .curves
            .into_iter()
            .map(|(channel, points)| (channel.0, Curve { points: each(points) }));
        Self {
            length: set.length,
            curves: curves.collect(),
        }
    }
}

impl From<&CurvePoint> for PointV1 {
    fn from(point: &CurvePoint) -> Self {
        let shape = match &point.shape {
            SegmentShape::Constant => ShapeV1::Constant,
            SegmentShape::Ease(easing) => ShapeV1::Ease(easing.into()),
            SegmentShape::Bezier(handles) => ShapeV1::Bezier {
                times: handles.times,
                values: handles.values,
            },
            SegmentShape::Spring(_) => unreachable!("a spring makes its file version 2"),
        };
        Self {
            time: point.time,
            value: point.value,
            shape,
        }
    }
}

impl From<PointV1> for CurvePoint {
    fn from(point: PointV1) -> Self {
        let shape = match point.shape {
            ShapeV1::Constant => SegmentShape::Constant,
            ShapeV1::Ease(easing) => SegmentShape::Ease(easing.into()),
            ShapeV1::Bezier { times, values } => SegmentShape::Bezier(BezierHandles { times, values }),
        };
        Self {
            time: point.time,
            value: point.value,
            shape,
        }
    }
}

impl From<&Effect> for EffectV1 {
    fn from(effect: &Effect) -> Self {
        Self {
            intro: effect.intro.as_ref().map(Into::into),
            default: effect.default.as_ref().map(Into::into),
            outro: effect.outro.as_ref().map(Into::into),
            intro_fade: effect.intro_fade,
            outro_fade: effect.outro_fade,
            fade_ease: (&effect.fade_ease).into(),
        }
    }
}

impl From<EffectV1> for Effect {
    fn from(effect: EffectV1) -> Self {
        Self {
            intro: effect.intro.map(Into::into),
            default: effect.default.map(Into::into),
            outro: effect.outro.map(Into::into),
            intro_fade: effect.intro_fade,
            outro_fade: effect.outro_fade,
            fade_ease: effect.fade_ease.into(),
        }
    }
}

impl From<&BakedStage> for StageV1 {
    fn from(stage: &BakedStage) -> Self {
        Self {
            layers: each(&stage.layers),
            tweaks: each(&stage.tweaks),
            hide_first_frame: stage.hide_first_frame.to_list(),
        }
    }
}

impl From<StageV1> for BakedStage {
    fn from(stage: StageV1) -> Self {
        Self {
            layers: each(stage.layers),
            tweaks: each(stage.tweaks),
            hide_first_frame: Column::from_list(stage.hide_first_frame),
            ..Self::default()
        }
    }
}

impl From<&Layer> for LayerV1 {
    fn from(layer: &Layer) -> Self {
        Self {
            animation: layer.animation,
            blend: (&layer.blend).into(),
            span: each(layer.span.values()),
            direction: each(layer.direction.values()),
            start: layer.start.to_list(),
            from: layer.from.to_list(),
            to: layer.to.to_list(),
            speed: layer.speed.to_list(),
            weight: layer.weight.to_list(),
            tweaks: each(&layer.tweaks),
        }
    }
}

impl From<LayerV1> for Layer {
    fn from(layer: LayerV1) -> Self {
        Self {
            animation: layer.animation,
            blend: layer.blend.into(),
            span: Column::from_list(each(layer.span).into()),
            direction: Column::from_list(each(layer.direction).into()),
            start: Column::from_list(layer.start),
            from: Column::from_list(layer.from),
            to: Column::from_list(layer.to),
            speed: Column::from_list(layer.speed),
            weight: Column::from_list(layer.weight),
            tweaks: each(layer.tweaks),
        }
    }
}

impl From<&Tweak> for TweakV1 {
    fn from(tweak: &Tweak) -> Self {
        Self {
            channel: ChannelV1(tweak.channel),
            gain: tweak.gain.to_list(),
            offset: tweak.offset.to_list(),
        }
    }
}

impl From<TweakV1> for Tweak {
    fn from(tweak: TweakV1) -> Self {
        Self {
            channel: tweak.channel.0,
            gain: Column::from_list(tweak.gain),
            offset: Column::from_list(tweak.offset),
        }
    }
}
