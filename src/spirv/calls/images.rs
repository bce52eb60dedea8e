//! Images and samplers.

use rspirv::spirv::{Capability, Dim, ImageOperands, Op};

use super::super::arithmetic::{Ids, ids};
use super::super::types::{Image, Kind, Ty};
use super::{Call, Generator, Refusal, Result, Val, mismatch};
use crate::Version;
use crate::builtins::{Class, ImageQuery};
use crate::llvm::FloatKind;

impl<'m> Generator<'m, '_> {
    fn image_of(&self, value: Val) -> Result<Image> {
        if let Kind::Image(image) = self.types.kind(value.ty) { Ok(image) } else { Err(mismatch()) }
    }

    /// Decodes OpenCL C's bits: normalized coordinates, three for addressing, and two for the filter.
    pub(super) fn sampler(&mut self, call: &Call<'m>) -> Result<Val> {
        let [bits] = call.first()?;
        let bits =
            self.literal(bits).map_err(|_| Refusal::unsupported("a sampler whose initializer is not constant"))?;
        let (addressing, is_linear) = (bits >> 1 & 7, bits >> 4 & 3 == 2);
        if addressing > 4 {
            return Err(Refusal::unsupported(format!("the sampler {bits:#x}")));
        }
        self.writer.declare(Capability::LiteralSampler);
        let ty = self.types.get(Kind::Opaque(Op::TypeSampler));
        Ok(self.interned(Op::ConstantSampler, ty, &[addressing, bits & 1, is_linear.into()]))
    }

    /// The operand that tells `read_imageui` from `read_imagei`. Without it, drivers take a texel as signed.
    pub(super) fn texel_sign(&mut self, class: Class) -> Result<ImageOperands> {
        if class == Class::Unsigned && self.writer.allows_version(Version::V1_4) {
            self.writer.require_version(Version::V1_4, "an unsigned texel")?;
            return Ok(ImageOperands::ZERO_EXTEND);
        }
        Ok(ImageOperands::NONE)
    }

    /// Appends the image operands, if there are any.
    fn push_image_operands(
        &mut self,
        words: &mut Ids,
        mask: ImageOperands,
        class: Class,
        values: &[Val],
    ) -> Result<()> {
        let mask = mask | self.texel_sign(class)?;
        if !mask.is_empty() {
            words.push(mask.bits());
            words.extend(ids(values));
        }
        Ok(())
    }

    pub(super) fn read_image(&mut self, call: &Call<'m>, class: Class) -> Result<Val> {
        let [image, second] = call.first()?;
        let shape = self.image_of(image)?;
        if self.types.kind(second.ty) != Kind::Opaque(Op::TypeSampler) {
            let (mut words, rest) = (ids(&[image, second]), &call.arguments[2..]);
            let mask = match rest {
                [] => ImageOperands::NONE,
                [_] if shape.multisampled => ImageOperands::SAMPLE,
                _ => return Err(mismatch()),
            };
            self.push_image_operands(&mut words, mask, class, rest)?;
            return Ok(self.emit(Op::ImageRead, call.result, &words));
        }
        let [_, sampler, coordinate] = call.first()?;
        let sampled = self.types.get(Kind::SampledImage(image.ty));
        let sampled = self.emit(Op::SampledImage, sampled, &[image.id, sampler.id]);
        let mut words = ids(&[sampled, coordinate]);
        match &call.arguments[3..] {
            [] => {
                let float = self.types.get(Kind::Float(FloatKind::Single));
                let level = self.null(float);
                self.push_image_operands(&mut words, ImageOperands::LOD, class, &[level])?;
            }
            rest => {
                self.writer.declare(Capability::ImageMipmap);
                let mask = if rest.len() == 1 { ImageOperands::LOD } else { ImageOperands::GRAD };
                let rest: Vec<_> = rest.iter().map(|&value| self.without_fourth_lane(value)).collect();
                self.push_image_operands(&mut words, mask, class, &rest)?;
            }
        }
        Ok(self.sample(call.result, &words))
    }

    /// OpenCL C gives a gradient in three dimensions four components, and SPIR-V three.
    fn without_fourth_lane(&mut self, value: Val) -> Val {
        let Kind::Vector(element, 4) = self.types.kind(value.ty) else { return value };
        let ty = self.types.get(Kind::Vector(element, 3));
        self.emit(Op::VectorShuffle, ty, &[value.id, value.id, 0, 1, 2])
    }

    /// Sampling always gives four components, and a depth is the first.
    pub(super) fn sample(&mut self, ty: Ty, operands: &[u32]) -> Val {
        let texel = self.types.get(Kind::Vector(self.types.scalar(ty), 4));
        let texel = self.emit(Op::ImageSampleExplicitLod, texel, operands);
        if self.types.lanes(ty).is_some() { texel } else { self.extract(texel, ty, 0) }
    }

    pub(super) fn write_image(&mut self, call: &Call<'m>, class: Class) -> Result<()> {
        let [image, coordinate, ref level @ .., texel] = call.arguments[..] else { return Err(mismatch()) };
        // OpenCL's environment allows a level here, and the validator does not.
        if level.iter().any(|&level| self.known(level) != Some(0)) {
            return Err(Refusal::unsupported("writes to a mipmap level"));
        }
        let mut words = ids(&[image, coordinate, texel]);
        self.push_image_operands(&mut words, ImageOperands::NONE, class, &[])?;
        self.body.code.push(Op::ImageWrite, &words);
        Ok(())
    }

    pub(super) fn query_image(&mut self, call: &Call<'m>, query: ImageQuery) -> Result<Val> {
        let [image] = call.first()?;
        let shape = self.image_of(image)?;
        let dimensions = match shape.dim {
            Dim::Dim2D => 2,
            Dim::Dim3D => 3,
            _ => 1,
        };
        let index = match query {
            ImageQuery::Property(op, first) => {
                let code = self.emit(op, call.result, &[image.id]);
                return Ok(if first == 0 { code } else { self.binary_with(Op::IAdd, code, first) });
            }
            ImageQuery::Dimensions => {
                let size = self.image_size(image, shape, dimensions);
                let mut lanes = self.split(size);
                lanes.truncate(dimensions as usize);
                lanes.resize(self.types.lanes(call.result).ok_or_else(mismatch)? as usize, self.word(0));
                return Ok(self.compose(call.result, &lanes));
            }
            ImageQuery::Extent(index) => index,
            ImageQuery::Layers => dimensions,
        };
        let size = self.image_size(image, shape, dimensions);
        let extent = *self.split(size).get(index as usize).ok_or_else(mismatch)?;
        Ok(self.resize(extent, call.result, false))
    }

    /// The extents, followed by the number of layers.
    fn image_size(&mut self, image: Val, shape: Image, dimensions: u32) -> Val {
        let word = self.types.int(32);
        let ty = match dimensions + u32::from(shape.arrayed) {
            1 => word,
            lanes => self.types.get(Kind::Vector(word, lanes)),
        };
        if shape.dim == Dim::DimBuffer || shape.multisampled {
            return self.emit(Op::ImageQuerySize, ty, &[image.id]);
        }
        let level = self.word(0);
        self.emit(Op::ImageQuerySizeLod, ty, &[image.id, level.id])
    }
}
