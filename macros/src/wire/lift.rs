//! Finding each `wire.feed(...)` in the body, and checking that its wire can be built beforehand.

use proc_macro2::{Ident, Span};
use syn::fold::{self, Fold};
use syn::{
    Arm, Block, Expr, ExprCall, ExprClosure, ExprMethodCall, ExprPath, ExprReturn, Item, Local,
    PatIdent, parse_quote, parse_quote_spanned,
};

use crate::diagnostics::Diagnostics;
use crate::tokens::ends;

pub struct Network {
    /// Each wire, and the name of its port.
    pub wires: Vec<(Expr, Ident)>,
    /// With ports in place of the wires.
    pub closure: ExprClosure,
}

pub fn wires(mut closure: ExprClosure, diagnostics: &mut Diagnostics) -> Network {
    let mut lifter = Lifter {
        wires: Vec::new(),
        signals: Vec::new(),
        repeats: false,
        in_closure: false,
        diagnostics,
    };
    closure.inputs = closure.inputs.into_iter().map(|input| lifter.fold_pat(input)).collect();
    *closure.body = lifter.fold_expr(*closure.body);
    Network { wires: lifter.wires, closure }
}

struct Lifter<'a> {
    wires: Vec<(Expr, Ident)>,
    /// The names that the body has bound, and that are in scope.
    signals: Vec<Ident>,
    /// Whether this place may run more than once in a step.
    repeats: bool,
    /// Whether a `return` here leaves some closure other than the wire's.
    in_closure: bool,
    diagnostics: &'a mut Diagnostics,
}

impl Lifter<'_> {
    fn lift(&mut self, call: ExprMethodCall) -> Expr {
        let ExprMethodCall { receiver, method, paren_token, args, .. } = call;
        if self.repeats {
            let message = "a wire is fed once in a step, so not in a loop or a closure: \
                           for many wires of one kind, use `spawn`";
            self.diagnostics.report(&method, message);
        }
        if args.len() != 1 {
            let message = "`feed` takes the wire's one input: for none, write `feed(&())`";
            self.diagnostics.report(&method, message);
        }
        let mut names = Names::default();
        let wire = names.fold_expr(*receiver);
        for name in names.used.iter().filter(|name| !names.bound.contains(name)) {
            if self.signals.contains(name) {
                let message = format!(
                    "`{name}` is a signal, and a wire is built before any signal has a value: \
                     pass it in with `feed(&{name})`"
                );
                self.diagnostics.report(name, message);
            }
        }
        let args: Vec<Expr> = args.into_iter().map(|input| self.fold_expr(input)).collect();
        let (first, last) = (ends(&wire).0, paren_token.span.close());
        let port = format!("__port{}", self.wires.len());
        let port = Ident::new(&port, Span::mixed_site().located_at(first));
        self.wires.push((wire, port.clone()));
        parse_quote_spanned!(last=> #port.#method(#(#args)*)?)
    }

    /// Forgets the names that `within` binds.
    fn scope<T>(&mut self, within: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.signals.len(), self.repeats, self.in_closure);
        let result = within(self);
        self.signals.truncate(outer.0);
        (self.repeats, self.in_closure) = (outer.1, outer.2);
        result
    }
}

impl Fold for Lifter<'_> {
    fn fold_expr(&mut self, expression: Expr) -> Expr {
        match expression {
            Expr::MethodCall(call) if call.method == "feed" => self.lift(call),
            Expr::Closure(_) | Expr::Async(_) => self.scope(|lifter| {
                (lifter.repeats, lifter.in_closure) = (true, true);
                fold::fold_expr(lifter, expression)
            }),
            Expr::ForLoop(mut repetition) => self.scope(|lifter| {
                *repetition.expr = lifter.fold_expr(*repetition.expr);
                *repetition.pat = lifter.fold_pat(*repetition.pat);
                lifter.repeats = true;
                repetition.body = lifter.fold_block(repetition.body);
                Expr::ForLoop(repetition)
            }),
            Expr::While(_) | Expr::Loop(_) => self.scope(|lifter| {
                lifter.repeats = true;
                fold::fold_expr(lifter, expression)
            }),
            Expr::If(_) => self.scope(|lifter| fold::fold_expr(lifter, expression)),
            Expr::Let(mut test) => {
                *test.expr = self.fold_expr(*test.expr);
                *test.pat = self.fold_pat(*test.pat);
                Expr::Let(test)
            }
            other => fold::fold_expr(self, other),
        }
    }

    fn fold_expr_return(&mut self, jump: ExprReturn) -> ExprReturn {
        let mut jump = fold::fold_expr_return(self, jump);
        if !self.in_closure {
            let value = jump.expr.unwrap_or_else(|| parse_quote!(()));
            jump.expr = Some(parse_quote!(::core::result::Result::Ok(#value)));
        }
        jump
    }

    /// The value comes first, since it cannot see the names that it is bound to.
    fn fold_local(&mut self, mut local: Local) -> Local {
        local.init = local.init.map(|init| self.fold_local_init(init));
        local.pat = self.fold_pat(local.pat);
        local
    }

    fn fold_block(&mut self, block: Block) -> Block {
        self.scope(|lifter| fold::fold_block(lifter, block))
    }

    fn fold_arm(&mut self, arm: Arm) -> Arm {
        self.scope(|lifter| fold::fold_arm(lifter, arm))
    }

    fn fold_pat_ident(&mut self, pattern: PatIdent) -> PatIdent {
        // `None` and constants look like bindings, but for their capital.
        if !pattern.ident.to_string().starts_with(char::is_uppercase) {
            self.signals.push(pattern.ident.clone());
        }
        fold::fold_pat_ident(self, pattern)
    }

    fn fold_item(&mut self, item: Item) -> Item {
        item
    }
}

/// The variables that an expression mentions, and those that it declares itself.
#[derive(Default)]
struct Names {
    used: Vec<Ident>,
    bound: Vec<Ident>,
}

impl Fold for Names {
    fn fold_expr_path(&mut self, path: ExprPath) -> ExprPath {
        self.used.extend(path.path.get_ident().cloned());
        path
    }

    /// A signal is often named after the function that makes its wire.
    fn fold_expr_call(&mut self, mut call: ExprCall) -> ExprCall {
        if !matches!(*call.func, Expr::Path(_)) {
            return fold::fold_expr_call(self, call);
        }
        call.args = call.args.into_iter().map(|argument| self.fold_expr(argument)).collect();
        call
    }

    fn fold_pat_ident(&mut self, pattern: PatIdent) -> PatIdent {
        self.bound.push(pattern.ident.clone());
        fold::fold_pat_ident(self, pattern)
    }
}
