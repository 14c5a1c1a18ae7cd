"""Makes an admin form save only what was edited in it, however long ago its page was opened."""

import hashlib
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, QueryDict
from django.utils.http import urlencode

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    ModelForm = forms.ModelForm[Any]
else:
    ModelAdmin, ModelForm = admin.ModelAdmin, forms.ModelForm


def _mark(value: object) -> str:
    """A short stand-in for a field's value, which is the same as stored and as a browser sends it back."""
    values = value if isinstance(value, list | tuple) else [] if value in (None, "") else [value]
    lines = sorted("\n".join(str(each).strip().splitlines()) for each in values)
    return hashlib.sha256(repr(lines).encode()).hexdigest()[:16]


class _EditsOnly(ModelForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._stored = {each.name: _mark(each.field.prepare_value(each.initial)) for each in self}
        self._shown = self._stored | QueryDict(self.data.get("shown", "")).dict()

    def shown(self) -> str:
        """What the page's fields began with. admin/change_form.html sends it back."""
        return urlencode(self._shown)

    def clean(self) -> dict[str, Any] | None:
        for each in () if self.instance._state.adding else self:
            name, sent = each.name, _mark(each.value())
            if sent == self._shown[name]:
                self.cleaned_data.pop(name, None)
                self.errors.pop(name, None)
            elif self._stored[name] not in (sent, self._shown[name]):
                self._shown[name] = self._stored[name]
                now = ", ".join(map(str, each.initial)) if isinstance(each.initial, list) else each.initial
                problem = f"Since you opened this page, it has been changed to “{now}”."
                self.add_error(name, f"{problem} Save again to replace that with yours.")
        self.changed_data = [name for name in self.changed_data if name in self.cleaned_data]
        return super().clean()


class SavesEditsOnly(ModelAdmin):
    """Without this, saving an account that was opened before a ban would lift the ban."""

    def get_form(self, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(*args, **kwargs)
        return type(form.__name__, (_EditsOnly, form), {})

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if not change or obj._meta.pk.name in form.changed_data:
            return super().save_model(request, obj, form, change)
        obj.save(update_fields=[each.name for each in obj._meta.fields if each.name in form.changed_data])
        return None
