// All but English are model-translated.
import { withKeyNames } from "morula/arcade";

export const catalogues = withKeyNames({
  en: {
    title: "Tanks",
    tagline: "Take cover, follow the tracks, and make every bullet count.",
    "key.boost": "Boost",
    health: "Armour",
    ammo: "Ammo",
    destroyed: "You destroyed {name}",
    "setting.TANK_HEALTH": "A tank's armour",
  },
  de: {
    title: "Panzer",
    tagline: "Geh in Deckung, folge den Spuren und verschwende keinen Schuss.",
    "key.boost": "Turbo",
    health: "Panzerung",
    ammo: "Munition",
    destroyed: "Du hast {name} zerstört",
    "setting.TANK_HEALTH": "Panzerung",
  },
  es: {
    title: "Tanques",
    tagline: "Ponte a cubierto, sigue las huellas y aprovecha cada bala.",
    "key.boost": "Turbo",
    health: "Blindaje",
    ammo: "Munición",
    destroyed: "Has destruido a {name}",
    "setting.TANK_HEALTH": "Blindaje del tanque",
  },
  pt: {
    title: "Tanques",
    tagline: "Proteja-se, siga os rastros e aproveite cada bala.",
    "key.boost": "Turbo",
    health: "Blindagem",
    ammo: "Munição",
    destroyed: "Você destruiu {name}",
    "setting.TANK_HEALTH": "Blindagem do tanque",
  },
  zh: {
    title: "坦克",
    tagline: "寻找掩体，追踪履带印，让每发炮弹都命中。",
    "key.boost": "加速",
    health: "装甲",
    ammo: "弹药",
    destroyed: "你摧毁了 {name}",
    "setting.TANK_HEALTH": "坦克装甲",
  },
});
