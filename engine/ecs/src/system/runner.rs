//! A function together with what it keeps between runs.

use std::any::{TypeId, type_name};
use std::marker::PhantomData;
use std::sync::Arc;

use super::parameter::{Context, Halt};
use super::seeds::{Owner, Seeder};
use super::{Adjustment, Function, Inspector, Parameter, Seeds, Services, Trigger};
use crate::Error;
use crate::access::{self, Access, Verdict};
use crate::query::View;
use crate::storage::{Store, Tick};
use crate::type_name::shorten;

/// A function that belongs to no world yet.
#[derive(Clone)]
pub struct Blueprint {
    owner: Owner,
    access: Access,
    /// Whether its parameters are modes, and nothing else.
    pub(crate) reads_only_modes: bool,
    start: Arc<dyn Fn(&mut Seeder<'_>) -> Box<dyn Body> + Send + Sync>,
}

impl Blueprint {
    /// `finish` turns the function's output into a condition's answer, or an error.
    pub(crate) fn new<S: 'static, F: Function<S>>(
        function: F,
        finish: impl Fn(F::Output) -> Result<bool, Error> + Copy + Send + Sync + 'static,
    ) -> Self {
        // This reaches the generic systems and the closures that `system!` cannot check.
        const { Verdict::of(&[F::Parameters::ACCESS]).enforce() };
        let function = Arc::new(function);
        let start = move |seeder: &mut Seeder<'_>| -> Box<dyn Body> {
            let (function, kept) = (function.clone(), F::Parameters::start(seeder));
            Box::new(FunctionBody { function, finish, kept, signature: PhantomData })
        };
        Self {
            owner: Owner {
                path: type_name::<F>(),
                signature: type_name::<S>(),
                id: TypeId::of::<F>(),
            },
            access: F::Parameters::ACCESS,
            reads_only_modes: F::Parameters::IS_MODE,
            start: Arc::new(start),
        }
    }

    pub(crate) fn name(&self) -> String {
        shorten(self.owner.path)
    }

    /// The only way to a runner, so every runner's access has passed the check.
    pub(crate) fn build(&self, seeds: &mut Seeds) -> Result<Runner, Error> {
        access::check(&[self.access])?;
        Ok(Runner {
            name: self.owner.path,
            last_run: 0,
            body: (self.start)(&mut Seeder { seeds, owner: self.owner }),
        })
    }
}

/// Lives in one world, and is cloned with it.
pub(crate) struct Runner {
    /// The function's full path.
    pub name: &'static str,
    pub last_run: Tick,
    body: Box<dyn Body>,
}

impl Runner {
    /// Calls the function. Returns a condition's answer, and false for an observer that was skipped.
    #[inline(always)]
    pub fn run(
        &mut self,
        store: &mut Store,
        services: &Services,
        trigger: Option<&Trigger<'_>>,
    ) -> Result<bool, Error> {
        let now = store.now;
        // Advancing first keeps later writes newer than this run, even if it panics.
        store.advance();
        let view = View::new(store, self.last_run, now);
        // SAFETY: the store is borrowed exclusively and is this runner's, and `build` checked the access.
        match unsafe { self.body.run(view, services, trigger) } {
            Outcome { error: Some(error), .. } => Err(error),
            Outcome { answer: None, .. } => Ok(false),
            Outcome { answer: Some(answer), .. } => {
                self.last_run = now;
                Ok(answer)
            }
        }
    }

    pub fn inspect(&self, inspector: &mut Inspector<'_>) {
        self.body.inspect(inspector);
    }

    pub fn adjust(&mut self, adjustment: &mut Adjustment<'_>) {
        self.body.adjust(adjustment);
    }
}

impl Clone for Runner {
    fn clone(&self) -> Self {
        Self { body: self.body.duplicate(), ..*self }
    }
}

/// How a call ended. One that was skipped has neither part. Unlike an enum, a pair comes back in
/// registers.
struct Outcome {
    answer: Option<bool>,
    error: Option<Error>,
}

trait Body: Send + Sync {
    /// It takes the parts of a `Context`, which then all go in registers.
    ///
    /// # Safety
    /// As for `Parameter::fetch`.
    unsafe fn run(
        &mut self,
        view: View<'_>,
        services: &Services,
        trigger: Option<&Trigger<'_>>,
    ) -> Outcome;
    fn inspect(&self, inspector: &mut Inspector<'_>);
    fn adjust(&mut self, adjustment: &mut Adjustment<'_>);
    fn duplicate(&self) -> Box<dyn Body>;
}

struct FunctionBody<S, F: Function<S>, Finish> {
    function: Arc<F>,
    finish: Finish,
    kept: <F::Parameters as Parameter>::Kept,
    signature: PhantomData<fn() -> S>,
}

impl<S: 'static, F: Function<S>, Finish> Body for FunctionBody<S, F, Finish>
where
    Finish: Fn(F::Output) -> Result<bool, Error> + Copy + Send + Sync + 'static,
{
    unsafe fn run(
        &mut self,
        view: View<'_>,
        services: &Services,
        trigger: Option<&Trigger<'_>>,
    ) -> Outcome {
        let context = Context { view, services, trigger };
        // SAFETY: the same promises.
        let parameters = unsafe { F::Parameters::fetch(&mut self.kept, context) };
        let result = match parameters {
            Ok(parameters) => (self.finish)(F::call(&self.function, parameters)),
            Err(Halt::Failed(error)) => Err(error),
            Err(Halt::Skipped) => return Outcome { answer: None, error: None },
        };
        match result {
            Ok(answer) => Outcome { answer: Some(answer), error: None },
            Err(error) => Outcome { answer: None, error: Some(error) },
        }
    }

    fn inspect(&self, inspector: &mut Inspector<'_>) {
        F::Parameters::inspect(&self.kept, inspector);
    }

    fn adjust(&mut self, adjustment: &mut Adjustment<'_>) {
        F::Parameters::adjust(&mut self.kept, adjustment);
    }

    fn duplicate(&self) -> Box<dyn Body> {
        Box::new(Self { function: self.function.clone(), kept: self.kept.clone(), ..*self })
    }
}
