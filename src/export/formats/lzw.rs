//! GIF's compression, for pixels of which some may be written as either of two colours.
//!
//! A pixel that stays as it was may be repeated or left transparent. Each code takes whichever makes it the longest, which
//! an encoder of plain bytes cannot do.

const WIDEST_CODE: u32 = 12;
const MOST_CODES: usize = 1 << WIDEST_CODE;
/// How many ways of writing the same pixels are followed at once.
const MOST_WAYS: usize = 8;
/// No string has this code, which stands for a colour.
const NO_CODE: u16 = 0;

/// Each pixel may be written as its value in `first` or in `second`. The first is taken where both do as well.
#[derive(Clone, Copy)]
pub(super) struct Choices<'a> {
    pub first: &'a [u8],
    pub second: &'a [u8],
}

/// The strings that have a code. Each is a shorter one and one more colour.
struct Strings {
    color_bits: u32,
    /// By the shorter string's code and the colour.
    longer: Vec<u16>,
    /// Where each string is in `longer`, in the order of their codes.
    places: Vec<usize>,
}

/// A string that matches the pixels so far.
#[derive(Clone, Copy)]
struct Way {
    code: u16,
    first_color: u8,
}

#[derive(Default)]
struct BitWriter {
    bytes: Vec<u8>,
    waiting: u32,
    waiting_count: u32,
}

/// The width of a colour in bits, and then the codes. There is at least one pixel, and each is less than `color_count`.
pub(super) fn compress(pixels: Choices<'_>, color_count: usize) -> Vec<u8> {
    let mut strings = Strings::new(color_count);
    let clear_code = 1 << strings.color_bits;
    let mut output = BitWriter::default();
    output.bytes.push(strings.color_bits as u8);
    output.write(clear_code, strings.code_width());
    let mut done = 0;
    let mut last: Option<Way> = None;
    while done < pixels.first.len() {
        // A reader learns the last string and the next one's first colour just in time to use it, if that is the last's too.
        let guess = last.map(|last| strings.add(last.code, last.first_color));
        let (way, length) = strings.longest_match(pixels, done);
        output.write(way.code, strings.code_width());
        if let (Some(last), Some(guess)) = (last, guess) {
            strings.take_back(guess);
            strings.add(last.code, way.first_color);
        }
        done += length;
        last = Some(way);
        if strings.next_code() == MOST_CODES {
            output.write(clear_code, WIDEST_CODE);
            strings.clear();
            last = None;
        }
    }
    let end_width = strings.next_code().ilog2() + 1;
    output.write(clear_code + 1, end_width);
    output.finish()
}

impl Strings {
    fn new(color_count: usize) -> Self {
        let color_bits = color_count.next_power_of_two().ilog2().max(2);
        Self {
            color_bits,
            longer: vec![NO_CODE; MOST_CODES << color_bits],
            places: Vec::new(),
        }
    }

    /// The colours come first, and then the codes that clear and that end.
    fn next_code(&self) -> usize {
        (1 << self.color_bits) + 2 + self.places.len()
    }

    fn code_width(&self) -> u32 {
        (self.next_code() - 1).ilog2() + 1
    }

    fn place_of(&self, code: u16, color: u8) -> usize {
        (usize::from(color) << WIDEST_CODE) + usize::from(code)
    }

    /// Gives whether the string is new. It takes a code either way, as it does for a reader.
    fn add(&mut self, code: u16, color: u8) -> bool {
        let place = self.place_of(code, color);
        let is_new = self.longer[place] == NO_CODE;
        if is_new {
            self.longer[place] = self.next_code() as u16;
        }
        self.places.push(place);
        is_new
    }

    fn take_back(&mut self, was_new: bool) {
        if let Some(place) = self.places.pop()
            && was_new
        {
            self.longer[place] = NO_CODE;
        }
    }

    fn clear(&mut self) {
        for place in self.places.drain(..) {
            self.longer[place] = NO_CODE;
        }
    }

    /// Gives its length too.
    fn longest_match(&self, pixels: Choices<'_>, start: usize) -> (Way, usize) {
        let way_of = |color: u8| Way {
            code: color.into(),
            first_color: color,
        };
        let mut ways = [way_of(pixels.first[start]); MOST_WAYS];
        ways[1] = way_of(pixels.second[start]);
        let mut way_count = if pixels.first[start] == pixels.second[start] {
            1
        } else {
            2
        };
        let mut length = 1;
        for (&first, &second) in pixels.first[start + 1..].iter().zip(&pixels.second[start + 1..]) {
            let mut longer_ways = ways;
            let mut longer_count = 0;
            let mut follow = |way: &Way, color: u8| {
                let code = self.longer[self.place_of(way.code, color)];
                if code != NO_CODE && longer_count < MOST_WAYS {
                    longer_ways[longer_count] = Way { code, ..*way };
                    longer_count += 1;
                }
            };
            for way in &ways[..way_count] {
                follow(way, first);
                if second != first {
                    follow(way, second);
                }
            }
            if longer_count == 0 {
                break;
            }
            ways = longer_ways;
            way_count = longer_count;
            length += 1;
        }
        (ways[0], length)
    }
}

impl BitWriter {
    fn write(&mut self, code: u16, width: u32) {
        self.waiting |= u32::from(code) << self.waiting_count;
        self.waiting_count += width;
        while self.waiting_count >= u8::BITS {
            self.bytes.push(self.waiting as u8);
            self.waiting >>= u8::BITS;
            self.waiting_count -= u8::BITS;
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.write(0, u8::BITS - 1);
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decompress(compressed: Vec<u8>, length: usize, color_count: usize) -> Vec<u8> {
        let mut encoder = gif::Encoder::new(Vec::new(), length as u16, 1, &vec![0; 3 * color_count]).unwrap();
        let frame = gif::Frame {
            width: length as u16,
            height: 1,
            buffer: compressed.into(),
            ..gif::Frame::default()
        };
        encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
        let file = encoder.into_inner().unwrap();
        let mut options = gif::DecodeOptions::new();
        options.check_lzw_end_code(true);
        let mut decoder = options.read_info(file.as_slice()).unwrap();
        decoder.read_next_frame().unwrap().unwrap().buffer.to_vec()
    }

    #[test]
    fn a_reader_finds_one_of_each_pixels_choices() {
        let mut random = fastrand::Rng::with_seed(22);
        for case in 0..400 {
            let color_count = [2, 3, 5, 16, 256][case % 5];
            let length = if case < 10 { 60_000 } else { random.usize(1..600) };
            let mut first = Vec::new();
            while first.len() < length {
                let run = 1 + random.usize(..4) * random.usize(..3);
                first.resize(length.min(first.len() + run), random.usize(..color_count) as u8);
            }
            let choose = |color: &u8| if case % 2 == 0 && random.bool() { 0 } else { *color };
            let second: Vec<u8> = first.iter().map(choose).collect();
            let choices = Choices {
                first: &first,
                second: &second,
            };
            let found = decompress(compress(choices, color_count), length, color_count);
            assert!(
                (0..length).all(|at| [first[at], second[at]].contains(&found[at])),
                "case {case}"
            );
        }
    }
}
