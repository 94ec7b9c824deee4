//! The choices that nodes offer. Fingerprints hash a choice's position, so new ones go last.

use crate::runtime::choice;

choice! {
    pub(crate) enum StaggerOrder {
        Forward = "forward", Reverse = "reverse", Center = "center", Edges = "edges", Random = "random",
    }
}

choice! {
    pub(crate) enum TweakOperation { Multiply = "multiply", Divide = "divide", Add = "add", Subtract = "subtract" }
}

choice! {
    pub(crate) enum GroupUnit { Word = "word", Line = "line", Text = "text" }
}

choice! {
    pub(crate) enum MaskUnit { Line = "line", Glyph = "glyph", Word = "word", Text = "text" }
}

choice! {
    pub(crate) enum RangeShape {
        Square = "square", Ramp = "ramp", RampDown = "ramp_down", Triangle = "triangle", Round = "round",
        Smooth = "smooth",
    }
}

choice! {
    pub(crate) enum MathOperation {
        Add = "add", Subtract = "subtract", Multiply = "multiply", Divide = "divide", Min = "min", Max = "max",
        Mod = "mod", Pow = "pow", Abs = "abs", Floor = "floor", Sin = "sin", Cos = "cos",
    }
}

choice! {
    pub(crate) enum Comparison {
        Less = "lt", AtMost = "le", Equal = "eq", Unequal = "ne", AtLeast = "ge", Greater = "gt",
    }
}

choice! {
    pub(crate) enum LogicOperation { And = "and", Or = "or", Not = "not" }
}
