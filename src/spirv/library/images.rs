//! Images and samplers.

use rspirv::spirv::{Capability, Dim, ImageOperands, Op};

use super::{Call, mismatch};
use crate::builtins::{Class, ImageQuery};
use crate::grammar;
use crate::spirv::build::arithmetic::{Ids, ids};
use crate::spirv::build::types::{Float, Image, Kind, Ty};
use crate::spirv::build::{Builder, Val};
use crate::spirv::{Refusal, Result};

fn image_of(build: &Builder<'_, '_>, value: Val) -> Result<Image> {
    if let Kind::Image(image) = build.types.kind(value.ty) { Ok(image) } else { Err(mismatch()) }
}

/// Decodes OpenCL C's bits: normalized coordinates, three for addressing, and two for the filter.
pub fn sampler(build: &mut Builder<'_, '_>, bits: Val) -> Result<Val> {
    let bits = build.literal(bits).map_err(|_| Refusal::unsupported("a sampler whose initializer is not constant"))?;
    let (addressing, is_linear) = (bits >> 1 & 7, bits >> 4 & 3 == 2);
    if addressing > 4 {
        return Err(Refusal::unsupported(format!("the sampler {bits:#x}")));
    }
    build.writer.declare(Capability::LiteralSampler);
    let ty = build.types.get(Kind::Opaque(Op::TypeSampler));
    Ok(build.interned(Op::ConstantSampler, ty, &[addressing, bits & 1, is_linear.into()]))
}

/// The operand that tells `read_imageui` from `read_imagei`. Without it, drivers take a texel as signed.
pub fn texel_sign(build: &mut Builder<'_, '_>, class: Class) -> Result<ImageOperands> {
    if class == Class::Unsigned && build.writer.try_need(grammar::TEXEL_SIGN) {
        return Ok(ImageOperands::ZERO_EXTEND);
    }
    Ok(ImageOperands::NONE)
}

/// Appends the image operands, if there are any.
fn push_image_operands(
    build: &mut Builder<'_, '_>,
    words: &mut Ids,
    mask: ImageOperands,
    class: Class,
    values: &[Val],
) -> Result<()> {
    let mask = mask | texel_sign(build, class)?;
    if !mask.is_empty() {
        words.push(mask.bits());
        words.extend(ids(values));
    }
    Ok(())
}

pub fn read_image(build: &mut Builder<'_, '_>, call: &Call, class: Class) -> Result<Val> {
    let [image, second] = call.first()?;
    let shape = image_of(build, image)?;
    if build.types.kind(second.ty) != Kind::Opaque(Op::TypeSampler) {
        let (mut words, rest) = (ids(&[image, second]), &call.arguments[2..]);
        let mask = match rest {
            [] => ImageOperands::NONE,
            [_] if shape.multisampled => ImageOperands::SAMPLE,
            _ => return Err(mismatch()),
        };
        push_image_operands(build, &mut words, mask, class, rest)?;
        return Ok(build.emit(Op::ImageRead, call.result, &words));
    }
    let [_, sampler, coordinate] = call.first()?;
    let sampled = build.types.get(Kind::SampledImage(image.ty));
    let sampled = build.emit(Op::SampledImage, sampled, &[image.id, sampler.id]);
    let mut words = ids(&[sampled, coordinate]);
    match &call.arguments[3..] {
        [] => {
            let float = build.types.get(Kind::Float(Float::Single));
            let level = build.null(float);
            push_image_operands(build, &mut words, ImageOperands::LOD, class, &[level])?;
        }
        rest => {
            build.writer.declare(Capability::ImageMipmap);
            let mask = if rest.len() == 1 { ImageOperands::LOD } else { ImageOperands::GRAD };

            push_image_operands(build, &mut words, mask, class, rest)?;
        }
    }
    Ok(sample(build, call.result, &words))
}

/// Sampling always gives four components, and a depth is the first.
pub fn sample(build: &mut Builder<'_, '_>, ty: Ty, operands: &[u32]) -> Val {
    let texel = build.types.get(Kind::Vector(build.types.scalar(ty), 4));
    let texel = build.emit(Op::ImageSampleExplicitLod, texel, operands);
    if build.types.lanes(ty).is_some() { texel } else { build.extract(texel, ty, 0) }
}

pub fn write_image(build: &mut Builder<'_, '_>, call: &Call, class: Class) -> Result<()> {
    let [image, coordinate, texel] = call.first()?;
    let mut words = ids(&[image, coordinate, texel]);
    push_image_operands(build, &mut words, ImageOperands::NONE, class, &[])?;
    build.push(Op::ImageWrite, &words);
    Ok(())
}

pub fn query_image(build: &mut Builder<'_, '_>, call: &Call, query: ImageQuery) -> Result<Val> {
    let [image] = call.first()?;
    let shape = image_of(build, image)?;
    let dimensions = match shape.dim {
        Dim::Dim2D => 2,
        Dim::Dim3D => 3,
        _ => 1,
    };
    let index = match query {
        ImageQuery::Property(op, first) => {
            let code = build.emit(op, call.result, &[image.id]);
            return Ok(if first == 0 { code } else { build.binary_with(Op::IAdd, code, first) });
        }
        ImageQuery::Dimensions => {
            let size = image_size(build, image, shape, dimensions);
            let mut lanes = build.split(size);
            lanes.truncate(dimensions as usize);
            lanes.resize(build.types.lanes(call.result).ok_or_else(mismatch)? as usize, build.word(0));
            return Ok(build.compose(call.result, &lanes));
        }
        ImageQuery::Extent(index) => index,
        ImageQuery::Layers => dimensions,
    };
    let size = image_size(build, image, shape, dimensions);
    let extent = *build.split(size).get(index as usize).ok_or_else(mismatch)?;
    Ok(build.resize(extent, call.result, false))
}

/// The extents, followed by the number of layers.
fn image_size(build: &mut Builder<'_, '_>, image: Val, shape: Image, dimensions: u32) -> Val {
    let word = build.types.int(32);
    let ty = match dimensions + u32::from(shape.arrayed) {
        1 => word,
        lanes => build.types.get(Kind::Vector(word, lanes)),
    };
    if shape.dim == Dim::DimBuffer || shape.multisampled {
        return build.emit(Op::ImageQuerySize, ty, &[image.id]);
    }
    let level = build.word(0);
    build.emit(Op::ImageQuerySizeLod, ty, &[image.id, level.id])
}
