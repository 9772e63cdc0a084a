//! Streams XML as records: a node, an edge or a declaration, with the elements inside it.

use super::{Document, Edge};
use crate::graph::Value;
use crate::graph::read::attributes::{parse_numeric, parse_text};
use crate::graph::read::cell::is_any;
use crate::{Result, limits};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

const NUMBER_TYPES: [&str; 6] = ["int", "integer", "long", "short", "float", "double"];

/// Names are in lower case, without a namespace.
pub struct Element {
    pub name: String,
    pub offset: usize,
    pub text: String,
    attributes: Vec<(String, String)>,
    /// For a record, the elements within it at any depth, apart from other records.
    parts: Vec<Element>,
}

impl Element {
    fn new(tag: &BytesStart, offset: usize) -> quick_xml::Result<Self> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            attributes.push((attribute.key.as_ref().to_ascii_lowercase(), value.into()));
        }
        let name = tag.local_name().as_ref().to_ascii_lowercase();
        Ok(Self { name, offset, text: String::new(), attributes, parts: Vec::new() })
    }

    pub fn find(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn get(&self, name: &str) -> &str {
        self.find(name).unwrap_or("")
    }

    pub fn parts(&self, name: &str) -> impl Iterator<Item = &Element> {
        self.parts.iter().filter(move |part| part.name == name)
    }

    pub fn to_edge<'a>(&'a self, directed: Option<bool>, fields: &'a [(&str, &str)]) -> Edge<'a> {
        let endpoints = [self.get("source"), self.get("target")];
        Edge { id: self.get("id"), endpoints, directed, fields }
    }
}

/// A declared attribute: GraphML's `key` or GEXF's `attribute`.
struct Declaration {
    name: String,
    is_number: bool,
    default: Option<String>,
}

/// Declarations by id.
#[derive(Default)]
pub struct Declarations(indexmap::IndexMap<String, Declaration>);

impl Declarations {
    /// Adds a declaration, whose name and type are in the XML attributes `name` and `kind`.
    pub fn add(&mut self, element: &Element, name: &str, kind: &str) {
        let declaration = Declaration {
            name: element.find(name).unwrap_or(element.get("id")).into(),
            is_number: is_any(element.get(kind), &NUMBER_TYPES),
            default: element.parts("default").next().map(|default| default.text.clone()),
        };
        self.0.insert(element.get("id").into(), declaration);
    }

    /// Gives ids their declared names, and adds defaults. Each field says whether it is a number.
    fn resolve<'a>(
        &'a self,
        explicit: Vec<(&'a str, &'a str)>,
    ) -> impl Iterator<Item = (&'a str, &'a str, bool)> {
        let defaults = self
            .0
            .values()
            .filter_map(|field| Some((&*field.name, field.default.as_deref()?, field.is_number)));
        let named = explicit.into_iter().map(|(id, text)| match self.0.get(id) {
            Some(field) => (&*field.name, text, field.is_number),
            None => (id, text, false),
        });
        defaults.chain(named)
    }

    /// A node's values, of which later ones replace earlier ones.
    pub fn values<'a>(&'a self, explicit: Vec<(&'a str, &'a str)>) -> Vec<(&'a str, Value)> {
        let typed = |(name, text, is_number)| {
            (name, if is_number { parse_numeric(text) } else { parse_text(text) })
        };
        self.resolve(explicit).map(typed).collect()
    }

    /// An edge's fields, of which the first with a name counts.
    pub fn fields<'a>(&'a self, explicit: Vec<(&'a str, &'a str)>) -> Vec<(&'a str, &'a str)> {
        let mut fields: Vec<_> =
            self.resolve(explicit).map(|(name, text, _)| (name, text)).collect();
        fields.reverse();
        fields
    }
}

/// Gets a finished element and those around it, outermost first.
type Visit<'a> = &'a mut dyn FnMut(&mut Document, &Element, &[Element]) -> Result<()>;

/// Visits each element that is one of `records`, or a graph, as it closes.
pub fn walk(document: &mut Document, records: &[&str], visit: Visit) -> Result<()> {
    let mut reader = Reader::from_str(document.text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        let offset = reader.buffer_position() as usize;
        let syntax_error = |cause: &dyn std::fmt::Display| {
            let message =
                format!("the XML is broken ({cause}). Mend it, or export the file again.");
            document.error(offset, &message)
        };
        let event = reader.read_event().map_err(|error| syntax_error(&error))?;
        let length = reader.buffer_position() as usize - offset;
        document.check_limit(length, limits::ROW_BYTES, "bytes in a value")?;
        let text = match event {
            Event::Start(tag) => {
                open.push(Element::new(&tag, offset).map_err(|error| syntax_error(&error))?);
                document.check_limit(open.len(), limits::NESTING, "levels of nesting")?;
                continue;
            }
            Event::End(_) => {
                let Some(element) = open.pop() else { continue };
                let is_record = |element: &Element| records.contains(&element.name.as_str());
                if is_record(&element) || element.name == "graph" {
                    visit(document, &element, &open)?;
                }
                if !is_record(&element)
                    && let Some(record) = open.iter_mut().rfind(|outer| is_record(outer))
                {
                    record.parts.push(element);
                    let parts = record.parts.len();
                    document.check_limit(parts, limits::COLUMNS, "elements in a node or edge")?;
                }
                continue;
            }
            Event::Text(text) => text.xml10_content(),
            Event::CData(text) => text.xml10_content(),
            Event::GeneralRef(name) => unescape(&format!("&{};", &*name))
                .map_err(|error| syntax_error(&error))?
                .into_owned()
                .into(),
            Event::Eof => {
                return open.last().map_or(Ok(()), |element| {
                    Err(syntax_error(&format!("it ends inside <{}>", element.name)))
                });
            }
            _ => continue,
        };
        if let Some(element) = open.last_mut()
            && (!element.text.is_empty() || !text.trim().is_empty())
        {
            element.text.push_str(&text);
        }
    }
}
