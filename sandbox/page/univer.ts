import { LocaleType, mergeLocales, type Plugin, type PluginCtor, Univer } from "@univerjs/core";
import { FUniver } from "@univerjs/core/facade";
import {
  FunctionType,
  IDescriptionService,
  UniverFormulaEnginePlugin,
} from "@univerjs/engine-formula";
import { UniverSheetsCorePreset } from "@univerjs/preset-sheets-core";
import coreText from "@univerjs/preset-sheets-core/locales/en-US";
import { type Metadata, NAMESPACE } from "../calculation/addin-functions";

/** Univer draws the sheet and takes the user's typing. It calculates nothing. */
export function startUniver(container: string): { univer: Univer; api: FUniver } {
  const univer = new Univer({
    locale: LocaleType.EN_US,
    locales: { [LocaleType.EN_US]: mergeLocales(coreText) },
  });
  const { plugins } = UniverSheetsCorePreset({
    container,
    toolbar: false,
    sheets: { disableForceStringAlert: true, disableForceStringMark: true },
    disableTextFormatAlert: true,
    disableTextFormatMark: true,
  });
  for (const entry of plugins) {
    const [plugin, config] = [entry].flat() as [PluginCtor<Plugin>, object?];
    const calculates = plugin.pluginName === UniverFormulaEnginePlugin.pluginName;
    univer.registerPlugin(plugin, calculates ? { ...config, notExecuteFormula: true } : config);
  }
  return { univer, api: FUniver.newAPI(univer) };
}

/** Offers the add-in's functions, with their tooltips, while a formula is typed. */
export function describeFunctions(univer: Univer, { functions }: Metadata): void {
  const descriptions = functions.map(({ name, description = "", parameters }) => ({
    functionName: `${NAMESPACE}.${name}`,
    functionType: FunctionType.User,
    description,
    abstract: description,
    functionParameter: parameters.map((parameter) => ({
      name: parameter.name,
      detail: parameter.description ?? "",
      example: "",
      require: parameter.optional ? 0 : 1,
      repeat: parameter.repeating ? 1 : 0,
    })),
  }));
  univer.__getInjector().get(IDescriptionService).registerDescriptions(descriptions);
}
