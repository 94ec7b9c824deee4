//! Writes Lottie's lists of layers, top first, and notes what they cannot carry.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::masks::WipeTrack;
use super::paints::solid_fill;
use super::recording::PoseTracks;
use super::shapes::{group, identity_transform, merged, rectangle};
use super::track::{KeyTrack, fixed};
use crate::export::plan::ExportPlan;
use crate::runtime::draw::Form;
use crate::runtime::{Color, Matrix, Point, Problem, ProblemKind, Rect};

const BLUR: &str = "a blur is a Lottie effect, which rlottie and some other players leave out, drawing it sharp";
const SOFT_WIPE: &str = "Lottie draws the soft edge of a wipe sharp";

/// Players take this share of an effect's blurriness as the standard deviation.
const DEVIATION_A_BLURRINESS: f32 = 0.3;

#[derive(Clone, Copy)]
pub(super) enum LayerKind {
    Precomposition = 0,
    Image = 2,
    Null = 3,
    Shape = 4,
}

/// What a layer is called, the layer that moves it, and the frames outside which players may pass it over.
#[derive(Clone, Copy)]
pub(super) struct LayerHome<'a> {
    pub name: &'a str,
    pub parent: Option<usize>,
    pub first_frame: usize,
    pub end_frame: usize,
}

/// The file's `assets` are written first, and then its own `layers`.
pub(super) struct LayerList<'a> {
    pub plan: &'a ExportPlan,
    output: &'a mut dyn Write,
    asset_count: usize,
    /// In the list under way. A layer's parent must be in its own list.
    layer_count: usize,
    warnings: BTreeSet<&'static str>,
}

impl<'a> LayerList<'a> {
    pub fn new(plan: &'a ExportPlan, output: &'a mut dyn Write, images: &[Value]) -> io::Result<Self> {
        let images: Vec<String> = images.iter().map(Value::to_string).collect();
        write!(output, "\"assets\":[{}", images.join(","))?;
        Ok(Self {
            plan,
            output,
            asset_count: images.len(),
            layer_count: 0,
            warnings: BTreeSet::new(),
        })
    }

    /// Writes an asset of the layers that `fill` writes, and gives the fields of a layer that shows it.
    pub fn write_precomposition(&mut self, fill: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<Value> {
        let separator = if self.asset_count == 0 { "" } else { "," };
        let id = format!("part_{}", self.asset_count);
        self.asset_count += 1;
        self.layer_count = 0;
        write!(self.output, "{separator}{{\"id\":\"{id}\",\"layers\":[")?;
        fill(self)?;
        write!(self.output, "]}}")?;
        let [width, height] = self.plan.size;
        Ok(json!({ "refId": id, "w": width, "h": height }))
    }

    /// Ends the assets.
    pub fn start_own_layers(&mut self) -> io::Result<()> {
        self.layer_count = 0;
        write!(self.output, "],\"layers\":[")
    }

    /// Writes the background, and gives the warnings.
    pub fn finish(mut self) -> io::Result<Vec<Problem>> {
        let frame = Rect::of_size(Point::from(self.plan.size));
        self.write_rectangle(self.lasting_home("background"), frame, self.plan.background)?;
        write!(self.output, "]")?;
        let warning = |message| Problem::warning(ProblemKind::Approximated, message);
        Ok(self.warnings.into_iter().map(warning).collect())
    }

    pub fn warn(&mut self, message: &'static str) {
        self.warnings.insert(message);
    }

    /// For a layer that has no parent and is always there.
    pub fn lasting_home<'n>(&self, name: &'n str) -> LayerHome<'n> {
        LayerHome {
            name,
            parent: None,
            first_frame: 0,
            end_frame: self.plan.frames.count,
        }
    }

    /// Writes nothing for a transparent one.
    pub fn write_rectangle(&mut self, home: LayerHome<'_>, rect: Rect, color: Color) -> io::Result<()> {
        if color.alpha > 0.0 {
            let mut rect_track = KeyTrack::new(0.0);
            rect_track.push(0, rect.to_array());
            let mut color_track = KeyTrack::new(0.0);
            color_track.push(0, color.to_array());
            let shapes = [group(
                vec![rectangle(&rect_track, 0.0, Form::Filled)],
                solid_fill(&color_track),
            )];
            self.write_layer(LayerKind::Shape, home, json!({}), json!({ "shapes": shapes }))?;
        }
        Ok(())
    }

    /// The fields that blur a layer; none for a deviation that stays 0.
    pub fn blur_effect(&mut self, deviation: &KeyTrack<1>) -> Value {
        if !deviation.any(|[pixels]| pixels > 0.0) {
            return json!({});
        }
        self.warn(BLUR);
        let blurriness = deviation.mapped_property(|[pixels]| [pixels / DEVIATION_A_BLURRINESS]);
        let in_both_directions = json!({ "ty": 7, "v": fixed([1.0]) });
        let no_repeated_edges = json!({ "ty": 7, "v": fixed([0.0]) });
        let values = [
            json!({ "ty": 0, "v": blurriness }),
            in_both_directions,
            no_repeated_edges,
        ];
        json!({ "ef": [{ "ty": 29, "nm": "Gaussian Blur", "en": 1, "ef": values }] })
    }

    /// The path of a wipe's mask, moved by `matrix`. None if it never cuts.
    pub fn wipe_path(&mut self, wipe: &WipeTrack, matrix: Matrix) -> Option<Value> {
        if wipe.is_soft {
            self.warn(SOFT_WIPE);
        }
        wipe.path(matrix)
    }

    /// Writes the null layers that turn a cell about its pivot, which is at `position`, and gives the innermost.
    pub fn write_pose(
        &mut self,
        mut home: LayerHome<'_>,
        pose: &PoseTracks,
        position: &KeyTrack<2>,
    ) -> io::Result<usize> {
        let mut transform =
            json!({ "p": position.property(), "r": pose.rotation.property(), "s": pose.scale.property() });
        if pose.is_sheared() {
            home.parent = Some(self.write_layer(LayerKind::Null, home, transform, json!({}))?);
            let turn_after = pose.shear.mapped_property(|[.., turn]| [turn]);
            let stretch = pose.shear.mapped_property(|[_, x, y, _]| [x, y]);
            let stretched = json!({ "r": turn_after, "s": stretch });
            home.parent = Some(self.write_layer(LayerKind::Null, home, stretched, json!({}))?);
            transform = json!({ "r": pose.shear.mapped_property(|[turn, ..]| [turn]) });
        }
        transform["a"] = pose.anchor.property();
        self.write_layer(LayerKind::Null, home, transform, json!({}))
    }

    /// Writes a layer, whose transform is the identity but for the parts in `transform`, and gives its number.
    pub fn write_layer(
        &mut self,
        kind: LayerKind,
        home: LayerHome<'_>,
        transform: Value,
        fields: Value,
    ) -> io::Result<usize> {
        let separator = if self.layer_count == 0 { "" } else { "," };
        self.layer_count += 1;
        // rlottie reads the keys in order, and needs the type before the rest.
        let mut layer = json!({
            "ty": kind as u8,
            "ind": self.layer_count,
            "nm": home.name,
            "ddd": 0,
            "ip": home.first_frame,
            "op": home.end_frame,
            "st": 0,
            "sr": 1,
            "ks": merged(identity_transform(), transform),
        });
        if let Some(parent) = home.parent {
            layer["parent"] = parent.into();
        }
        write!(self.output, "{separator}\n{}", merged(layer, fields))?;
        Ok(self.layer_count)
    }
}

/// The transform of a matrix that only scales and moves.
pub(super) fn placing(matrix: Matrix) -> Value {
    json!({ "p": fixed([matrix.tx, matrix.ty]), "s": fixed([matrix.sx * 100.0, matrix.sy * 100.0]) })
}
