//! Types.

use super::AttrPrinter;
use super::aliases::Node;
use super::attributes::Typing;
use crate::ir::{DYNAMIC, Signedness, Type, TypeKind};

impl AttrPrinter {
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        self.alias_or(Node::Type(ty), |p| p.type_in_full(ty))
    }

    /// With `, ` between them.
    pub fn types(&mut self, types: &[Type]) -> &mut Self {
        self.separated(types, |p, &ty| _ = p.ty(ty))
    }

    /// What follows `-> `: in parentheses, unless it is one type that is not a function type.
    pub fn result_types(&mut self, types: &[Type]) -> &mut Self {
        match types {
            [only] if !only.is_function() => self.ty(*only),
            _ => self.text("(").types(types).text(")"),
        }
    }

    /// `(a, b) -> c`
    pub fn signature(&mut self, inputs: &[Type], results: &[Type]) -> &mut Self {
        self.text("(").types(inputs).text(") -> ").result_types(results)
    }

    pub(super) fn type_in_full(&mut self, ty: Type) -> &mut Self {
        match ty.kind() {
            TypeKind::Int(width, Signedness::Signless) => self.text("i").integer((*width).into()),
            TypeKind::Int(width, Signedness::Signed) => self.text("si").show(width),
            TypeKind::Int(width, Signedness::Unsigned) => self.text("ui").show(width),
            TypeKind::Index => self.text("index"),
            TypeKind::Float(format) => self.text(format.name()),
            TypeKind::None => self.text("none"),
            TypeKind::Complex(part) => self.text("complex<").ty(*part).text(">"),
            TypeKind::Tuple(types) => self.text("tuple<").types(types).text(">"),
            TypeKind::Function { inputs, results } => self.signature(inputs, results),
            TypeKind::Tensor { .. } => self.shaped_type("tensor<", ty),
            TypeKind::MemRef { .. } => self.shaped_type("memref<", ty),
            TypeKind::Vector { .. } => self.vector_type(ty),
            TypeKind::Dialect(class, _) if class.builtin_in.intersects(self.options.release) => {
                self.text(class.mnemonic)
            }
            TypeKind::Dialect(class, _) => {
                self.dialect_symbol("!", class.dialect, &|p| (class.print)(p.text(class.mnemonic), ty))
            }
            TypeKind::Opaque { text, .. } if ty.is_newer_builtin() => self.text(text),
            TypeKind::Opaque { dialect, text } => self.dialect_symbol("!", dialect, &|p| _ = p.text(text)),
            TypeKind::Unknown => self.text("<<unknown type>>"),
        }
    }

    fn vector_type(&mut self, ty: Type) -> &mut Self {
        if let TypeKind::Dialect(class, _) = ty.element().kind()
            && let Some(own) = class.own_vector
            && own.releases.intersects(self.options.release)
            && ty.rank() == 1
        {
            (own.print)(self, ty);
            return self;
        }
        self.shaped_type("vector<", ty)
    }

    fn shaped_type(&mut self, opening: &str, ty: Type) -> &mut Self {
        self.text(opening).text(if ty.is_ranked() { "" } else { "*x" });
        for (index, &size) in ty.shape().iter().enumerate() {
            match ty.scalable_dims().get(index) {
                Some(true) => self.text("[").show(size).text("]x"),
                _ => self.size(size).text("x"),
            };
        }
        self.ty(ty.element());
        if let Some(encoding) = ty.encoding() {
            self.text(", ").attr(encoding);
        }
        for attr in ty.layout().into_iter().chain(ty.memory_space()) {
            self.text(", ").attr_with(attr, Typing::UnlessDefault);
        }
        self.text(">")
    }

    pub(super) fn size(&mut self, size: i64) -> &mut Self {
        if size == DYNAMIC { self.text("?") } else { self.integer(size) }
    }

    /// `!dialect.body` if the body is a name with at most a `<…>` after it, else `!dialect<body>`.
    pub(super) fn dialect_symbol(&mut self, sign: &str, dialect: &str, body: &dyn Fn(&mut AttrPrinter)) -> &mut Self {
        // The form depends on the body's text, so the body is printed in the first form and then corrected.
        let start = self.text(sign).text(dialect).text(".").out.len();
        body(self);
        let body = &self.out[start..];
        let rest = body.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.' || c == '_');
        let is_pretty = body.starts_with(|c: char| c.is_ascii_alphabetic())
            && (rest.is_empty() || (rest.starts_with('<') && rest.ends_with('>')));
        if !is_pretty {
            self.out.replace_range(start - 1..start, "<");
            self.out.push('>');
        }
        self
    }
}
